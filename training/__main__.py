"""Learn both tables and write them into the package."""

import argparse
import random
from pathlib import Path

from training.corpus import FOLDER, one_retyping, read_examples, retyped
from training.doc_types import learn_types
from training.fields import VARIATIONS, learn_fields
from training.variation import Variation
from typewriter.catalogue import Catalogue
from typewriter.models.builtin import weights


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/train", description=__doc__)
    parser.add_argument("--only", choices=["fields", "types"])
    parser.add_argument("--without", nargs="*", default=[], metavar="NAME", help="sentence files to hold out")
    parser.add_argument("--into", type=Path, default=weights.FOLDER)
    options = parser.parse_args()

    chance = random.Random(0)
    originals = [example for example in read_examples() if example.source not in options.without]
    examples = [variant for example in originals for variant in retyped(example, chance)]
    shipped = Catalogue.builtin()
    if options.only != "types":
        # Plain schemas from other walks of life teach it to fill a type by that type's own words.
        types = shipped | Catalogue.load(*sorted((FOLDER / "schemas").glob("*.json")))
        typed = [example for example in originals if example.doc_type in types]
        variation = Variation(typed, types, chance)
        varied = [one_retyping(variation.of(example), chance) for example in typed * VARIATIONS]
        print(learn_fields([*typed, *varied], types).write(options.into / "fields.tsv"), "weights")
    if options.only != "fields":
        print(learn_types(examples, shipped).write(options.into / "types.tsv"), "weights")


main()
