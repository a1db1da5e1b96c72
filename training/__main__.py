"""Learn both tables and write them into the package."""

import argparse
import random
from pathlib import Path

from training.corpus import FOLDER, read_examples, retyped
from training.doc_types import learn_types
from training.fields import learn_fields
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
        print(learn_fields(examples, types).write(options.into / "fields.tsv"), "weights")
    if options.only != "fields":
        print(learn_types(examples, shipped).write(options.into / "types.tsv"), "weights")


main()
