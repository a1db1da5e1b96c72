"""Put work off until it is needed: a package's exports (PEP 562), and an object's attributes."""

import sys
from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any, Generic, TypeVar

_Value = TypeVar("_Value")


def on_first_use(
    package: str, exports: Mapping[str, tuple[str, ...]]
) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """A package's `__getattr__` and `__dir__`, given the names that it takes from each module."""
    homes = {name: module for module, names in exports.items() for name in names}

    def find(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        value = getattr(import_module(homes[name]), name)
        setattr(sys.modules[package], name, value)
        return value

    return find, lambda: sorted({*homes, *vars(sys.modules[package])})


class cached(Generic[_Value]):  # noqa: N801 (it is used as a decorator)
    """An attribute that is worked out on first use.

    Before Python 3.12, `functools.cached_property` takes one lock for all instances, so threads would queue.
    """

    def __init__(self, work_out: Callable[[Any], _Value]) -> None:
        self._work_out, self.__doc__ = work_out, work_out.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> _Value:
        if instance is None:
            return self  # type: ignore[return-value]
        value = instance.__dict__[self._work_out.__name__] = self._work_out(instance)
        return value
