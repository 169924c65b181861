"""The moves that led to a position, as the whole table saw them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING, overload

from mazesolve.game.entries import Move

if TYPE_CHECKING:
    from mazesolve.game.position import Position

_CHUNK = 64


@dataclass(frozen=True, slots=True, eq=False, weakref_slot=True)
class SeenMove:
    """Each belongs to one past, so it is equal only to itself."""

    before: Position  # with every card in hand hidden
    move: Move
    took: bool


@dataclass(frozen=True, slots=True)
class Past(Sequence[SeenMove]):
    """Oldest first. The positions of a game share its full chunks, so a move copies very little."""

    _chunks: tuple[tuple[SeenMove, ...], ...] = ()
    _latest: tuple[SeenMove, ...] = ()

    def followed_by(self, move: SeenMove) -> Past:
        if len(self._latest) == _CHUNK:
            return Past((*self._chunks, self._latest), (move,))
        return Past(self._chunks, (*self._latest, move))

    def __len__(self) -> int:
        return len(self._chunks) * _CHUNK + len(self._latest)

    def __iter__(self) -> Iterator[SeenMove]:
        return chain(*self._chunks, self._latest)

    @overload
    def __getitem__(self, index: int) -> SeenMove: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[SeenMove, ...]: ...
    def __getitem__(self, index: int | slice) -> SeenMove | tuple[SeenMove, ...]:
        numbers = range(len(self))
        if isinstance(index, slice):
            return tuple(self[number] for number in numbers[index])
        chunk, offset = divmod(numbers[index], _CHUNK)
        return (self._chunks[chunk] if chunk < len(self._chunks) else self._latest)[offset]
