"""Learned weights, kept as text: a line a feature, then each trait that it speaks for or against."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent / "learned"


class Weights:
    """Lines are parsed on first use, because a draft needs only a few hundred of them."""

    def __init__(self, text: str) -> None:
        self._lines = dict(line.split("\t") for line in text.split("\n") if line)
        self._parsed: dict[str, dict[str, float]] = {}

    def __contains__(self, feature: str) -> bool:
        return feature in self._lines

    def __getitem__(self, feature: str) -> Mapping[str, float]:
        if feature not in self._parsed:
            if feature not in self._lines:
                return {}
            parts = self._lines[feature].split(" ")
            self._parsed[feature] = dict(zip(parts[::2], map(float, parts[1::2]), strict=True))
        return self._parsed[feature]


@cache
def learned(name: str) -> Weights:
    return Weights((FOLDER / f"{name}.tsv").read_text("utf-8"))
