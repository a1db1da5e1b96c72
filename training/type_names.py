"""Make requests around the types' names, so that the classifier learns when a name is what is asked for."""

import random
import tomllib
from collections.abc import Iterator
from dataclasses import replace

from training.corpus import FOLDER, Example, language_of
from typewriter.catalogue import Catalogue

_FRAMES = tomllib.loads((FOLDER / "type_names.toml").read_text("utf-8"))


def bare_requests(catalogue: Catalogue) -> Iterator[Example]:
    """For each type, a few requests that name it and state no fact."""
    for doc_type in catalogue.values():
        chance = random.Random(doc_type.id)
        for language, frames in _FRAMES["bare"].items():
            for frame in chance.sample(frames, 2):
                yield Example(
                    "names", doc_type.id, False, frame.format(name=doc_type.label_in(language).lower()), ()
                )


def with_a_passing_mention(example: Example, catalogue: Catalogue, chance: random.Random) -> Example:
    """The request, unmarked, before or after a clause about another type."""
    language = language_of(example.text)
    other = catalogue[chance.choice([one for one in catalogue if one != example.doc_type])]
    own = [name for name in other.names if name.isascii() == (language == "en")]
    name = chance.choice([other.label_in(language), *own[:4]]).lower()
    text = chance.choice(_FRAMES["in_passing"][language]).format(request=example.text.rstrip(". "), name=name)
    return replace(example, text=text, marks=())
