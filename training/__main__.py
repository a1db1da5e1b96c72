"""Learn the weights and write them into the package."""

import argparse
import random
from pathlib import Path

from training.corpus import FOLDER, Example, one_retyping, read_examples, retyped
from training.doc_types import learn_types
from training.fields import VARIATIONS, learn_fields
from training.lexicon import write_lexicon
from training.table import Table
from training.turns import learn_turns
from training.variation import Variation
from typewriter import weights
from typewriter.catalogue import Catalogue


def _requests() -> list[Example]:
    """Descriptions have a type and no marks, so the tagger alone cannot learn from them."""
    return [*read_examples(), *read_examples("descriptions")]


def turns() -> Table:
    return learn_turns(_requests(), Catalogue.builtin())


def types() -> Table:
    chance = random.Random(0)
    return learn_types([typed for one in _requests() for typed in retyped(one, chance)], Catalogue.builtin())


def fields() -> Table:
    examples, chance = read_examples(), random.Random(0)
    write_lexicon(examples, weights.FOLDER / "words.txt")
    # Plain schemas from other walks of life teach it to fill a type by that type's own words.
    catalogue = Catalogue.builtin() | Catalogue.load(FOLDER / "schemas")
    marked = [example for example in examples if example.doc_type in catalogue]
    variation = Variation(marked, catalogue, chance)
    varied = [one_retyping(variation.of(example), chance) for example in marked * VARIATIONS]
    return learn_fields([*marked, *varied], catalogue)


def main() -> None:
    tables = {learn.__name__: learn for learn in (turns, types, fields)}
    parser = argparse.ArgumentParser(prog="scripts/train", description=__doc__)
    parser.add_argument("--only", choices=list(tables))
    parser.add_argument("--into", type=Path, default=weights.FOLDER)
    options = parser.parse_args()
    for name in [options.only] if options.only else tables:
        print(f"{name}: {tables[name]().write(options.into / f'{name}.tsv')} weights")


main()
