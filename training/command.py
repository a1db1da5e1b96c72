"""Learn the weights and write them into the package, or check that those in it are up to date."""

import argparse
import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from training import provenance
from training.choices import encode_choices, learn_choices
from training.corpus import Example, read_examples
from training.doc_types import encode_types, learn_types
from training.fields import Map, encode_fields, learn_fields
from training.lexicon import lexicon
from training.plain import encode_plain, learn_plain
from training.risks import encode_risks, learn_risks
from training.table import Dataset, Table
from training.turns import encode_turns, learn_turns
from typewriter import weights

LEARNERS: dict[str, Callable[[Dataset[Any]], Table]] = {
    "fields": learn_fields,
    "types": learn_types,
    "turns": learn_turns,
    "plain": learn_plain,
    "choices": learn_choices,
    "risks": learn_risks,  # of the tagger, and so after `fields`
}


class Outcome(NamedTuple):
    inputs: provenance.Record
    files: dict[str, str]  # the text of each, by its name


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    names, started = [options.only] if options.only else list(LEARNERS), time.monotonic()
    if not options.check:
        options.into.mkdir(parents=True, exist_ok=True)
    # Nothing is written until every table is ready, so a run that fails leaves the old set whole.
    outcomes = _outcomes(names, options.jobs, options.into, learning=not options.check)
    if options.check:
        return _check(outcomes, options.into)
    for name, (inputs, files) in outcomes.items():
        for file, text in files.items():
            (options.into / file).write_text(text, "utf-8", newline="\n")
        provenance.write_record(options.into, name, provenance.record_of(inputs, files))
    print(f"Wrote {', '.join(outcomes)} into {options.into} in {time.monotonic() - started:.0f} seconds.")
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="scripts/train", description=__doc__)
    parser.add_argument("--only", choices=list(LEARNERS), help="one table instead of all")
    parser.add_argument("--into", type=Path, default=weights.FOLDER, help="a folder other than the package's")
    parser.add_argument("--check", action="store_true", help="learn nothing, and fail if a table is stale")
    parser.add_argument(
        "--jobs",
        type=int,
        default=min(os.cpu_count() or 1, 8),
        help="processes; the weights do not depend on it",
    )
    return parser


def _check(outcomes: dict[str, Outcome], folder: Path) -> int:
    reasons = {name: provenance.why_stale(folder, name, *outcome) for name, outcome in outcomes.items()}
    for name, reason in reasons.items():
        if reason:
            print(f"{name}.tsv is stale: {reason}. Run scripts/train --only {name}", file=sys.stderr)
        else:
            print(f"{name}.tsv is up to date.")
    return int(any(reasons.values()))


def _outcomes(names: list[str], jobs: int, folder: Path, *, learning: bool) -> dict[str, Outcome]:
    """All the processes encode for the tagger. Then this one learns its table, and they the others."""
    sentences, outcomes = read_examples(), {}
    words, others = lexicon(sentences), [name for name in names if name not in ("fields", "risks")]
    with _workers(jobs, words) as map_:
        fields = encode_fields(sentences, map_) if "fields" in names else None
        pending = map_(partial(_encode_and_finish, learning=learning), others)
        if fields:
            outcomes["fields"] = _finish("fields", fields, learning=learning)
            outcomes["fields"].files.update(words)
        outcomes |= dict(zip(others, pending, strict=True))
    if "risks" in names:
        fresh = outcomes["fields"].files.get("fields.tsv") if "fields" in outcomes else None
        with _workers(1, words | {"fields.tsv": fresh or (folder / "fields.tsv").read_text("utf-8")}):
            outcomes["risks"] = _finish("risks", encode_risks(read_examples("held_out")), learning=learning)
    return outcomes


def _encode_and_finish(name: str, *, learning: bool) -> Outcome:
    if name == "plain":
        figures, known = encode_plain(read_examples(), read_examples("figures"))
        outcome = _finish(name, figures, learning=learning)
        outcome.files["plain_words.txt"] = known
        return outcome
    if name == "choices":
        return _finish(name, encode_choices(read_examples()), learning=learning)
    # Descriptions have a type and no marks, so the tagger alone cannot learn from them.
    requests: list[Example] = [*read_examples(), *read_examples("descriptions")]
    if name == "types":
        return _finish(name, encode_types(requests), learning=learning)
    turns = encode_turns(requests, read_examples("turns"), read_examples("endings"))
    return _finish(name, turns, learning=learning)


def _finish(name: str, data: Dataset[Any], *, learning: bool) -> Outcome:
    inputs = provenance.inputs_of(data, LEARNERS[name])
    if not learning:
        return Outcome(inputs, {})
    print(f"{name}: learning from {data.size:,} examples", flush=True)
    return Outcome(inputs, {f"{name}.tsv": LEARNERS[name](data).text()})


@contextmanager
def _workers(jobs: int, files: dict[str, str]) -> Iterator[Map]:
    """A `map` over this many processes, whose features use these files of weights and not the package's."""
    shipped = weights.FOLDER
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name, text in files.items():
            (folder / name).write_text(text, "utf-8")
        _read_weights_from(folder)
        pool = (
            ProcessPoolExecutor(jobs, initializer=_read_weights_from, initargs=(folder,))
            if jobs > 1
            else None
        )
        try:
            yield pool.map if pool else map
        finally:
            if pool:
                pool.shutdown(cancel_futures=True)
            _read_weights_from(shipped)


def _read_weights_from(folder: Path) -> None:
    weights.FOLDER = folder
    weights.word_uses.cache_clear()
