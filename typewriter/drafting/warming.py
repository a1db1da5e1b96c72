"""What `Typewriter.warm_up` loads and drafts."""

from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from itertools import cycle, islice
from pkgutil import iter_modules

from typewriter.catalogue import Catalogue
from typewriter.drafting.job import Setup
from typewriter.languages import LANGUAGES
from typewriter.models.claude.model import Claude

# Only some requests need these, so a few drafts may not load them.
_LIBRARIES = (
    "asyncio",
    "babel.dates",
    "babel.numbers",
    "concurrent.futures.thread",
    "difflib",
    "regex",
    "stdnum.iban",
    "stdnum.vn.mst",
)
_PROGRAMS = ("typewriter.__main__", "typewriter.agents", "typewriter.cli", "typewriter.evals")
_SAMPLES = 12


def import_everything(setup: Setup) -> None:
    """Import all that is otherwise put off. A child that is forked during an import waits for it for ever."""
    for name in _LIBRARIES:
        import_module(name)
    for module in _modules("typewriter"):
        with suppress(ImportError):  # It reads a format whose extra is not installed.
            import_module(module)
    if any(isinstance(model, Claude) for model in (setup.model, setup.fallback, setup.judge)):
        import_module("anthropic.resources.messages")


def samples(catalogue: Catalogue) -> Iterator[tuple[str, str, str | None]]:
    """A few of the catalogue's own examples, each with its type's id and a locale."""
    requests = ((one.id, text) for one in catalogue.values() for text in one.examples or (one.label,))
    for (type_id, text), locale in zip(islice(requests, _SAMPLES), cycle((None, *LANGUAGES))):
        yield type_id, text, locale


def _modules(package: str) -> Iterator[str]:
    for module in iter_modules(import_module(package).__path__, f"{package}."):
        if module.name not in _PROGRAMS:
            yield from _modules(module.name) if module.ispkg else [module.name]
