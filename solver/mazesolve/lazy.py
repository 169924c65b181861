"""Fields of a frozen dataclass that are worked out when they are first read.

    @dataclass(frozen=True)
    class Option(HasLazyFields):
        tags: Lazy[tuple[str, ...]] = Lazy()

    Option(tags=("wrap",)) == Option(tags=Later(find_tags, move))

Comparing, hashing, printing, copying and pickling all read the field, so they see only its value.
"""

from dataclasses import MISSING
from functools import partial
from typing import Any, Generic, TypeVar

Value = TypeVar("Value")


class Later(partial[Value]):
    """A call that gives the value of a `Lazy` field."""


class Lazy(Generic[Value]):
    def __init__(self, default: Any = MISSING) -> None:
        self._default = default

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, instance: object, owner: type | None = None) -> Value:
        value: Value | Later[Value]
        value = self._default if instance is None else vars(instance)[self._name]
        if isinstance(value, Later):
            value = vars(instance)[self._name] = value()
        return value

    def __set__(self, instance: object, value: Value | Later[Value]) -> None:
        instance.__dict__[self._name] = value


class HasLazyFields:
    def __getstate__(self) -> dict[str, Any]:
        """The values, since a pending call holds on to a whole search."""
        return {name: getattr(self, name) for name in vars(self)}
