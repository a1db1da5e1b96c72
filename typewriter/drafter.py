"""The `Typewriter`, and the default one behind the module-level functions."""

import os
from collections.abc import Callable, Iterable
from datetime import date
from functools import lru_cache, wraps
from typing import Concatenate, ParamSpec, TypeVar

from typewriter.arguments import evidence_from
from typewriter.calls import name_of, run
from typewriter.catalogue import Catalogue
from typewriter.errors import TypewriterError
from typewriter.models.builtin.model import Builtin
from typewriter.models.protocol import Model
from typewriter.pipeline import Drafting
from typewriter.results import Draft

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


class Typewriter:
    """Drafts with one model and one catalogue: by default `Builtin`, in process, and the shipped types.

    It keeps nothing between drafts, so one instance can serve every thread.
    """

    def __init__(self, *, model: Model | None = None, catalogue: Catalogue | None = None) -> None:
        if model is not None and not _is_model(model):
            raise TypeError(
                f"model must have classify() and extract(), as Builtin() does, not {model!r:.60}."
            )
        if catalogue is not None and not isinstance(catalogue, Catalogue):
            raise TypeError(
                f"catalogue must be a Catalogue (see Catalogue.load), not {type(catalogue).__name__}."
            )
        self._model = Builtin() if model is None else model
        self._catalogue = catalogue

    @property
    def model(self) -> Model:
        return self._model

    @property
    def catalogue(self) -> Catalogue:
        return Catalogue.builtin() if self._catalogue is None else self._catalogue

    def draft(
        self,
        text: str,
        *,
        doc_type: str | None = None,
        locale: str | None = None,
        today: date | None = None,
        context: Iterable[str] = (),
    ) -> Draft:
        """Turn a request into a draft. Any string within the limits gives one: see its `status`.

        Args:
            text: The request, in English or Vietnamese.
            doc_type: The type's id, where you already know it.
            locale: How the writer spells numbers and dates, such as "vi_VN".
            today: The day that "tomorrow" and dates without a year count from. By default, this machine's.
            context: Earlier texts that may hold facts, oldest first. The request outranks them.

        Raises:
            InputTooLarge, UnknownLocale, UnknownDocType: For an argument that cannot be used.
            ModelError: Where the model gave no usable answer.
        """
        evidence = evidence_from(text, context=context, today=today, locale=locale)
        pinned = None if doc_type is None else self.catalogue[doc_type]
        return run(Drafting(evidence, self.catalogue, pinned).steps(self.model))

    def __repr__(self) -> str:
        return f"<Typewriter with the model {name_of(self.model)!r} and {self.catalogue!r}>"


def _is_model(model: object) -> bool:
    answers = all(callable(getattr(model, method, None)) for method in ("classify", "extract"))
    return answers and not isinstance(model, type)


class UnknownModel(TypewriterError, ValueError):
    """A value of TYPEWRITER_MODEL or --model that names no model."""


def default_typewriter(model: str | None = None, catalogue: Catalogue | None = None) -> Typewriter:
    """The instance behind the module-level functions, the command line and the board.

    `model` is "builtin", "auto" or "claude". By default it is what TYPEWRITER_MODEL says at this moment.
    """
    setting = model or os.environ.get("TYPEWRITER_MODEL", "")
    name = setting.strip().lower() or "builtin"
    if name not in ("builtin", "auto", "claude"):
        source = "The model" if model else "TYPEWRITER_MODEL"
        raise UnknownModel(f"{source} must be builtin, auto or claude, not {setting!a:.40}.")
    return _configured(name, catalogue)


@lru_cache(maxsize=8)
def _configured(name: str, catalogue: Catalogue | None) -> Typewriter:
    if name == "builtin":
        return Typewriter(catalogue=catalogue)
    from typewriter.models import Claude

    return Typewriter(model=Claude(), catalogue=catalogue)


def _on_default(
    method: Callable[Concatenate[Typewriter, _Arguments], _Result],
) -> Callable[_Arguments, _Result]:
    @wraps(method)
    def function(*arguments: _Arguments.args, **options: _Arguments.kwargs) -> _Result:
        return method(default_typewriter(), *arguments, **options)

    function.__qualname__ = method.__name__
    return function


draft = _on_default(Typewriter.draft)
