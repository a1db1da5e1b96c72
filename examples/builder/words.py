"""The builder's own words. They are written in English, and vi.toml has each in Vietnamese."""

import tomllib
from pathlib import Path

TRANSLATIONS = {"vi": tomllib.loads(Path(__file__).with_name("vi.toml").read_text("utf-8"))}
STATES = {
    "waiting": "Awaiting approval",
    "approved": "Approved",
    "rejected": "Rejected",
    "withdrawn": "Withdrawn",
}


def say(language: str, english: str, /, **blanks: object) -> str:
    text: str = TRANSLATIONS.get(language, {}).get(english, english)
    return text.format(**blanks) if blanks else text
