"""A chunk: some deals of one variant, which a worker measures and a folder keeps as one file."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import Any, NamedTuple, Protocol

from numpy.typing import NDArray

from mazesolve.game.tiles import Mix

Arrays = dict[str, NDArray[Any]]


class Chunk(NamedTuple):
    variant: str  # as it stands in the name of the file
    first: int
    size: int

    @property
    def indexes(self) -> range:
        return range(self.first, self.first + self.size)


class Progress(Protocol):
    """Shows how far a run has got. It yields a function to call with each number of deals done."""

    def __call__(
        self, total: int | None, *, done: int
    ) -> AbstractContextManager[Callable[[int], None]]: ...


def no_progress(total: int | None, *, done: int) -> AbstractContextManager[Callable[[int], None]]:
    return nullcontext(lambda deals: None)


def key_of(mix: Mix) -> str:
    """What chunks call the variant that is just this mix."""
    return str(mix).replace("/", "-")


def chunks_of(variants: Iterable[str], deals: int, size: int, start: int = 0) -> Iterator[Chunk]:
    """Every variant gets its first chunk before any gets its second, so that the pace is even."""
    variants = tuple(variants)
    for first in range(start, deals, size):
        yield from (Chunk(variant, first, min(size, deals - first)) for variant in variants)
