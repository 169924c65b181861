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
    "gold": ("coins", "money", "purse", "Münzen", "Beutel", "bag", "gold coins"),
    "map": ("treasure map", "Karte", "Schatzkarte"),
    "crown": ("Krone", "gold crown"),
    "keys": ("key", "Schlüssel"),
    "skull": ("skeleton", "Totenkopf"),
    "ring": ("gold ring",),
    "chest": ("treasure chest", "Schatztruhe", "Schatzkiste"),
    "emerald": ("jewel", "Smaragd", "Edelstein", "gem"),
    "sword": ("Schwert",),
    "candelabra": ("candle", "candlestick", "Kerze", "Kerzenhalter", "menorah"),
    "helmet": ("armour", "armor", "knight", "Helm", "Ritter", "Rüstung"),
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
    "fairy": ("sorceress", "princess", "Fee", "witch", "Hexe"),
    "gnome": ("troll", "goblin"),
}
_IN_NEWER_BOXES = ("unicorn", "cat")  # no slip for "rat" or "bat"
_SMALL_WORDS = {
    *("the", "a", "an", "my", "some", "der", "die", "das", "ein", "eine"),
    *("little", "small", "big", "old", "golden"),
}
_LONGEST_NAME = 6  # in words, as in "the old bag of gold coins"
_SHORT_NAME = 4
_UMLAUTS_AND_GAPS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "-": " ", "_": " "})


def folded(name: str) -> str:
    """`name` without the differences that do not tell two names apart."""
    plain = unicodedata.normalize("NFKC", name).casefold().translate(_UMLAUTS_AND_GAPS)
    return " ".join(plain.split())


_RELIC_BY_NAME = {
    folded(name): relic for relic in RELICS for name in (relic, *OTHER_NAMES.get(relic, ()))
}


def standard_name(name: str) -> str | None:
    """The box's relic that `name` stands for, if any. "A set of keys" is the keys."""
    words = " ".join(word for word in folded(name).split() if word not in _SMALL_WORDS)
    parts = words.split(" of ")
    relics = {_RELIC_BY_NAME[part] for part in parts if part in _RELIC_BY_NAME}
    others = [part for part in parts if part not in _RELIC_BY_NAME]
    return relics.pop() if len(relics) == 1 and all(map(str.isalpha, others)) else None


def relic_placed(name: str, place: Square | None, relics: Mapping[str, Square | None]) -> str:
    """The relic that `name` means when it is said to be on `place`.

    Another name of one of the box's relics is that relic, unless the two have different places: a
    box may have both a witch and a fairy. Any fixed square will do for a fixed relic.
    """
    if own := next((other for other in relics if folded(other) == folded(name)), None):
        return own
    meant = standard_name(name)
    if meant is None or folded(name) == meant:
        return meant or name
    is_fixed = meant in FIXED_RELICS and (place is None or place.is_fixed)
    return meant if is_fixed or relics.get(meant, place) == place else name


def is_new_name(name: str) -> bool:
    """Whether `name` may be a relic that our list lacks, and not a slip for one that it has."""
    if not name.isprintable() or standard_name(name):
        return False
    return folded(name) in _IN_NEWER_BOXES or not _is_slip(name, RELICS)


def _is_slip(name: str, names: Iterable[str]) -> bool:
    from difflib import get_close_matches

    cutoff = 0.65 if len(name) <= _SHORT_NAME else 0.75
    return bool(get_close_matches(name.casefold(), names, n=1, cutoff=cutoff))


def parse_shown_card(text: str, known_names: Iterable[str]) -> Card:
    """A card that is collected, or whose place is told, so it may be one that our list lacks."""
    try:
        return parse_card(text, known_names)
    except NotationError:
        name = " ".join(text.split())
        is_word = re.fullmatch(r"[^\W\d_][^\d:,;=+]{1,40}", name) and is_new_name(name)
        others = (*_RELIC_BY_NAME, *map(folded, known_names))
        is_long_slip = len(name) > _SHORT_NAME and _is_slip(name, others)
        if not is_word or is_long_slip or any(map(standard_name, name.split())):
            raise
        return name


def parse_card(text: str, known_names: Iterable[str] = ()) -> Card:
    """A square, a relic of the box under any of its names, or one of `known_names`."""
    word = folded(text)
    if word in SQUARE_BY_NAME:
        return SQUARE_BY_NAME[word]
    names = {folded(name): name for name in known_names}
    if word in names:
        return names[word]
    if relic := standard_name(word):
        return relic
    if re.fullmatch("[a-z][0-9]+", word):
        return Square.parse(text)  # raises, with the squares that there are
    hint = suggestion(text, (*names.values(), *_RELIC_BY_NAME))
    raise NotationError(f"no relic {quoted(text)}{hint}")


def parse_cards_in_a_row(text: str, known_names: Iterable[str] = ()) -> list[Card]:
    """Cards with only spaces between them. The longest name wins: "gold ring" is the ring."""
    own = {folded(name) for name in known_names}
    words, cards = text.split(), []
    while words:
        starts = {n: folded(" ".join(words[:n])) for n in range(_LONGEST_NAME, 1, -1)}
        length = next((n for n, name in starts.items() if name in own or standard_name(name)), 1)
        cards.append(parse_card(" ".join(words[:length]), known_names))
        del words[:length]
    return cards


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
