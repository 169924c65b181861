"""The relics, their other names, and the map of where they are."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping

from mazesolve.errors import NotationError, quoted, suggestion
from mazesolve.game.squares import SQUARE_BY_NAME, Square, tile_after

# In reading order on the board, with red at the top left.
FIXED_RELICS = (
    *("book", "gold"),
    *("map", "crown", "keys", "skull"),
    *("ring", "chest", "emerald", "sword"),
    *("candelabra", "helmet"),
)
CORNER_RELICS = ("spider", "owl", "lizard", "moth", "beetle", "rat")
TEE_RELICS = ("bat", "dragon", "genie", "ghost", "fairy", "gnome")
RELICS = (*FIXED_RELICS, *CORNER_RELICS, *TEE_RELICS)

# A card names a relic, or points at the tile that carries a relic nobody has named.
Card = str | Square

OTHER_NAMES = {
    "book": ("Buch",),
    "gold": ("coins", "money", "purse", "Münzen", "Beutel"),
    "map": ("treasure map", "Karte", "Schatzkarte"),
    "crown": ("Krone",),
    "keys": ("key", "Schlüssel"),
    "skull": ("skeleton", "Totenkopf"),
    "chest": ("treasure chest", "Schatztruhe", "Schatzkiste"),
    "emerald": ("jewel", "Smaragd", "Edelstein"),
    "sword": ("Schwert",),
    "candelabra": ("candle", "candlestick", "Kerze", "Kerzenhalter"),
    "helmet": ("armour", "armor", "knight", "Helm"),
    "spider": ("Spinne",),
    "owl": ("Eule",),
    "lizard": ("Eidechse",),
    "moth": ("butterfly", "Motte"),
    "beetle": ("scarab", "Käfer"),
    "rat": ("mouse", "Maus", "Ratte"),
    "bat": ("Fledermaus",),
    "dragon": ("Drache",),
    "genie": ("Flaschengeist",),
    "ghost": ("Geist",),
    "fairy": ("sorceress", "princess", "Fee"),
    "gnome": ("troll",),
}
_UMLAUTS_AND_GAPS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "-": " ", "_": " "})


def folded(name: str) -> str:
    """`name` without the differences that do not tell two names apart."""
    plain = unicodedata.normalize("NFKC", name).casefold().translate(_UMLAUTS_AND_GAPS)
    return " ".join(plain.split())


_RELIC_BY_NAME = {
    folded(name): relic for relic in RELICS for name in (relic, *OTHER_NAMES.get(relic, ()))
}


def standard_name(name: str) -> str | None:
    """The box's relic that `name` stands for, if any."""
    return _RELIC_BY_NAME.get(folded(name))


def parse_card(text: str, known_names: Iterable[str] = ()) -> Card:
    """A square, a relic of the box under any of its names, or one of `known_names`."""
    word = folded(text)
    if word in SQUARE_BY_NAME:
        return SQUARE_BY_NAME[word]
    if word in _RELIC_BY_NAME:
        return _RELIC_BY_NAME[word]
    names = {folded(name): name for name in known_names}
    if word in names:
        return names[word]
    if re.fullmatch("[a-z][0-9]+", word):
        return Square.parse(text)  # raises, with the squares that there are
    hint = suggestion(text, (*names.values(), *_RELIC_BY_NAME))
    raise NotationError(f"no relic {quoted(text)}{hint}")


class RelicMap(Mapping[str, Square]):
    """Where each relic is, for those whose place is known. Immutable and hashable."""

    __slots__ = ("_places",)

    def __init__(self, places: Mapping[str, Square]) -> None:
        self._places = dict(places)

    def __getitem__(self, name: str) -> Square:
        return self._places[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)

    def __hash__(self) -> int:
        return hash(frozenset(self._places.items()))

    def __repr__(self) -> str:
        return repr(self._places)

    def name_on(self, place: Square) -> str | None:
        return next((name for name, there in self._places.items() if there == place), None)

    def after(self, arrow: Square) -> RelicMap:
        return RelicMap({name: tile_after(place, arrow) for name, place in self._places.items()})
