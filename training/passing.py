"""Name another document in a request, in passing, so that the classifier learns which name is asked for."""

import random
import tomllib
from dataclasses import replace

from training.corpus import FOLDER, Example, language_of
from typewriter.catalogue import Catalogue

_FRAMES = tomllib.loads((FOLDER / "passing_mentions.toml").read_text("utf-8"))


def with_a_passing_mention(example: Example, catalogue: Catalogue, chance: random.Random) -> Example:
    """The request, unmarked, before or after a clause about another type."""
    language = language_of(example.text)
    other = catalogue[chance.choice([one for one in catalogue if one != example.doc_type])]
    own = [name for name in other.names if name.isascii() == (language == "en")]
    name = chance.choice([other.label_in(language), *own[:4]]).lower()
    text = chance.choice(_FRAMES[language]).format(request=example.text.rstrip(". "), name=name)
    return replace(example, text=text, marks=())
