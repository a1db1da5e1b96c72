"""The default `Typewriter`, and its methods as functions."""

import inspect
from collections.abc import Callable
from functools import update_wrapper
from typing import Any, Concatenate, ParamSpec, TypeVar

from typewriter.catalogue import Catalogue
from typewriter.drafter import Typewriter
from typewriter.drafting.settings import models_named

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def default_typewriter(model: str | None = None, catalogue: Catalogue | None = None) -> Typewriter:
    """The one factory behind the module-level functions, the command line and the board.

    `model` is "builtin", "auto" or "claude". By default it is what TYPEWRITER_MODEL says at this moment.
    """
    first, fallback = models_named(model)
    return Typewriter(model=first, fallback=fallback, catalogue=catalogue)


def _on_default(
    method: Callable[Concatenate[Typewriter, _Arguments], _Result],
) -> Callable[_Arguments, _Result]:
    def call(*arguments: Any, **options: Any) -> Any:
        return method(default_typewriter(), *arguments, **options)

    async def acall(*arguments: Any, **options: Any) -> Any:
        return await call(*arguments, **options)

    # Frameworks ask whether a function is a coroutine, and read its signature, to know how to call it.
    function: Any = update_wrapper(acall if inspect.iscoroutinefunction(method) else call, method)
    signature = inspect.signature(method)
    function.__signature__ = signature.replace(parameters=list(signature.parameters.values())[1:])
    function.__module__, function.__qualname__ = __name__, method.__name__  # where pickle looks for it
    return function  # type: ignore[no-any-return]


draft = _on_default(Typewriter.draft)
adraft = _on_default(Typewriter.adraft)
draft_many = _on_default(Typewriter.draft_many)
revise = _on_default(Typewriter.revise)
arevise = _on_default(Typewriter.arevise)
edit = _on_default(Typewriter.edit)
check_draft = _on_default(Typewriter.check_draft)
preview = _on_default(Typewriter.preview)
validate_for_save = _on_default(Typewriter.validate_for_save)
warm_up = _on_default(Typewriter.warm_up)
