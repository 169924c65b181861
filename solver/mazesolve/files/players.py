"""The `players` and `teams` of a position file, their cards, and the `relics` that those name."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from mazesolve.errors import NotationError, quoted, suggestion
from mazesolve.files.nodes import Node, optional
from mazesolve.files.schema import HAND_KEYS, PLAYER_KEYS, TEAM_KEYS
from mazesolve.game import layout
from mazesolve.game.hands import HAND_SIZES, Hand, Player, parse_bot, seat_named
from mazesolve.game.relics import (
    FIXED_RELICS,
    RELICS,
    Card,
    RelicMap,
    folded,
    parse_card,
    parse_cards_in_a_row,
    parse_shown_card,
    relic_placed,
    standard_name,
)
from mazesolve.game.squares import CORNERS, SQUARE_BY_NAME, Square, parse_board_square
from mazesolve.ladder import parse_level
from mazesolve.typed import squeezed

_BOX = frozenset(RELICS)
_LOOSE_RELICS = _BOX - set(FIXED_RELICS)
_USUAL_RELICS = {colour: layout.fixed_relics(colour) for colour in layout.COLOURS}

Seat = tuple[Node, dict[str, Node]]  # a player's entry, and its values by key


def read_players(
    node: Node, teams: Node | None, top_left: str, relics: RelicMap, warnings: list[str]
) -> tuple[tuple[Player, ...], tuple[Hand, ...]]:
    seats = _seats(node)
    sides = 2 if teams else len(seats)
    homes = layout.homes(top_left)
    players: list[Player] = []
    for index, (entry, given) in enumerate(seats):
        colour = read_colour(optional(given, "colour"))
        usual_colour = colour or layout.DEFAULT_COLOURS[len(seats)][index]
        name, home = _name_and_home(entry, given, homes, usual_colour, colour)
        at = given.get("at")
        square = at.parse(parse_board_square, "a square") if at and not _means_home(at) else home
        bot, level = optional(given, "bot"), optional(given, "level")
        player = Player(name, home, square, index % sides, colour=colour)
        player = player.played_by(bot.parse(parse_bot, "the name of a bot") if bot else None)
        said = level.parse(parse_level, "a level: 1 to 8, or best") if level else None
        players.append(replace(player, level=player.level or said))
        _check_distinct(players, entry)

    reader = HandReader(relics, sides, warnings)
    if teams:
        return tuple(players), _read_teams(teams, seats, players, reader)
    hands = [reader.read(*seat, quoted(p.name)) for seat, p in zip(seats, players, strict=True)]
    return tuple(players), tuple(hands)


def read_colour(node: Node | None) -> str | None:
    colour = node.text("a colour").strip().lower() if node else None
    if node and colour not in layout.COLOURS:
        raise node.mismatch(f"one of {', '.join(layout.COLOURS)}")
    return colour


def read_seat(node: Node, players: Sequence[Player]) -> int:
    """The seat of the player that `node` names."""
    return node.parse(partial(seat_named, players), "a name")


def _seats(node: Node) -> list[Seat]:
    """The players of a list, of a mapping from their names, or of one player's mapping."""
    if not node.is_mapping:
        entries = node.items()
    elif any(squeezed(key.text()) in map(squeezed, PLAYER_KEYS) for key, _ in node.pairs()):
        entries = [node]
    else:
        entries = [_named(name, details) for name, details in node.pairs()]
    if len(entries) not in HAND_SIZES:
        raise node.error(f"there are {len(entries)} players, and a game needs 1 to 4")
    for entry in entries:
        entry.label = "a player"
    return [(e, {"name": e} if e.is_text else e.fields(PLAYER_KEYS)) for e in entries]


def _named(name: Node, details: Node) -> Node:
    details.label = f"the player {quoted(name.text())}"
    parts = [] if details.is_none else [part for pair in details.pairs() for part in pair]
    return replace(name, value=[name.part("name"), name, *parts], is_mapping=True)


def _name_and_home(
    entry: Node,
    given: dict[str, Node],
    homes: dict[str, Square],
    usual_colour: str,
    colour: str | None,
) -> tuple[str, Square]:
    name = given["name"].name() if "name" in given else None
    if "home" in given and not given["home"].is_blank:
        word = given["home"].text("a corner").strip().lower()
        home = homes.get(word, SQUARE_BY_NAME.get(word))
        if home is None or home not in CORNERS:
            raise given["home"].mismatch("a corner: a1, g1, g7 or a7")
        return name or colour or next(other for other in homes if homes[other] == home), home
    name = name or usual_colour
    if colour:
        return name, homes[colour]
    if folded(name) not in homes:
        hint = suggestion(name, homes) or ', as in "home: a1"'
        raise entry.error(f"the player {quoted(name)} is not a colour, so needs a home{hint}")
    return name, homes[folded(name)]


def _means_home(at: Node) -> bool:
    return at.is_blank or at.text("a square").lower() == "home"


def _check_distinct(players: Sequence[Player], entry: Node) -> None:
    *others, player = players
    for other in others:
        if folded(other.name) == folded(player.name):
            raise entry.error(f"two players are called {quoted(player.name)}; names must differ")
        if (other.colour or folded(other.name)) == (colour := player.colour or folded(player.name)):
            raise entry.error(f"two players are {colour}; colours must differ")
        if other.home == player.home:
            both = f"{quoted(other.name)} and {quoted(player.name)}"
            raise entry.error(f"{both} both have their home on {player.home}; each needs a corner")


def _read_teams(
    node: Node, seats: Sequence[Seat], players: Sequence[Player], reader: HandReader
) -> tuple[Hand, ...]:
    teams = node.items()
    if len(teams) != 2 or len(players) != 4:
        found = f"{len(teams)} and {len(players)}"
        raise node.error(f"a team game needs 2 teams and 4 players, and this one has {found}")
    for _, given in seats:
        for key in HAND_KEYS:
            if key in given and not (given[key].is_none or given[key].value in ([], "0")):
                raise given[key].error(f"in a team game, {key} belongs to the team, not a player")
    hands = {}
    for team in teams:
        team.label = "a team"
        given = team.fields(TEAM_KEYS, ["players"]) if team.is_mapping else {"players": team}
        side = _side_of(given["players"], players)
        if side in hands:
            raise team.error("both teams have the same players")
        hands[side] = reader.read(team, given, f"the team of {quoted(players[side].name)}")
    return hands[0], hands[1]


def _side_of(partners: Node, players: Sequence[Player]) -> int:
    seats = sorted(read_seat(name, players) for name in partners.items())
    if len(set(seats)) != 2 or len(seats) != 2:
        raise partners.error(
            f"a team needs 2 different players, and this one has {len(set(seats))}"
        )
    if seats[1] - seats[0] != 2:
        first, second = (quoted(players[seat].name) for seat in seats)
        raise partners.error(
            f"{first} and {second} play one after the other, but partners sit opposite; "
            "list the players so that the teams take turns"
        )
    return seats[0]


def read_relics(node: Node | None, top_left: str, warnings: list[str]) -> RelicMap:
    """The listed relics, and each fixed relic whose name and square the list leaves free."""
    usual = _USUAL_RELICS[top_left]
    pairs = [(_relic_name(key), key, value) for key, value in (_relic_pairs(node) if node else [])]
    named = {name for name, _, _ in pairs}
    places: dict[str, Square | None] = {}
    lines: dict[str, int] = {}
    for name, key, value in pairs:
        place = _place(name, value)
        if name not in _BOX and (meant := standard_name(name)) not in named and meant not in places:
            name = relic_placed(name, place, usual)
        if first := lines.get(folded(name)):
            raise key.error(f"the relic {quoted(name)} is repeated, first on line {first}")
        if place is not None and place in places.values():
            other = next(other for other, there in places.items() if there == place)
            both = f"{quoted(other)} and {quoted(name)}"
            raise key.error(f"{both} are both on {place}, and a tile carries one relic")
        places[name], lines[folded(name)] = place, key.line
        if place in CORNERS or (place in layout.FIXED_TILES and name in _LOOSE_RELICS):
            kind = "a home" if place in CORNERS else "a fixed tile"
            warnings.append(key.warning(f"{quoted(name)} is on {place}, which is {kind}"))
    kept = {name: at for name, at in usual.items() if at not in places.values()} | places
    return RelicMap({name: at for name, at in kept.items() if at is not None})


def lists_fixed_relics(node: Node) -> bool:
    """Whether `relics` speaks for all twelve fixed tiles, so that no default is used."""
    places = {_place(key.text(), value) for key, value in _relic_pairs(node)}
    return places >= set(_USUAL_RELICS[layout.COLOURS[0]].values())


def _place(name: str, node: Node) -> Square | None:
    """Where a relic is, or None for an explicit null: nobody knows."""
    if isinstance(node.value, str) and node.value in SQUARE_BY_NAME:
        return SQUARE_BY_NAME[node.value]
    node.label = f"the place of {quoted(name)}"
    return None if node.value and node.is_none else node.parse(Square.parse, "a square, or spare")


def _relic_pairs(node: Node) -> list[tuple[Node, Node]]:
    expected = "names with their squares, as in {owl: b2, bat: spare}"
    mappings = [node] if node.is_mapping or node.is_text else node.items()
    return [pair for mapping in mappings for pair in mapping.pairs(expected)]


def _relic_name(key: Node) -> str:
    name = key.name()
    if name in _BOX:
        return name
    if folded(name) in SQUARE_BY_NAME:
        raise key.error(f"{quoted(name)} is a place, not a relic; write the name first: owl: b2")
    return folded(name) if folded(name) in _BOX else name


class HandReader:
    """Reads the hands of one position, and sees that no card is in two places."""

    def __init__(self, relics: RelicMap, sides: int, warnings: list[str]) -> None:
        self._relics = relics
        self._sides = sides
        self._warnings = warnings
        self._seen: dict[Card, Node] = {}
        self._total = 0

    def read(self, owner: Node, given: dict[str, Node], who: str) -> Hand:
        cards = self._cards(given.get("cards"), need_places=True)
        collected = self._cards(given.get("collected"), need_places=False)
        hand = Hand(cards, self._hidden(given, len(cards) + len(collected), who), collected)
        if hand.left > len(RELICS):
            raise owner.error(f"{who} holds {hand.left} cards, but the deck has {len(RELICS)}")
        before, self._total = self._total, self._total + hand.left + len(collected)
        if before <= len(RELICS) < self._total:
            message = f"with those of {who} there are {self._total} cards, and the deck has 24"
            self._warnings.append(owner.warning(message))
        return hand

    def _hidden(self, given: dict[str, Node], listed: int, who: str) -> int:
        full = HAND_SIZES[self._sides]
        hidden, cards = given.get("hidden_cards"), given.get("cards")
        if hidden and not hidden.is_blank:
            return 0 if hidden.is_none else hidden.integer(0, len(RELICS))
        if cards is None:
            return max(0, full - listed)
        if cards.is_blank:
            raise cards.error(
                'cards is empty; write "cards: []" if none are left, or leave it out if hidden'
            )
        if self._sides > 1 and listed < full and cards.items():
            message = (
                f"{who} has {listed} of the usual {full} cards, and so is that much nearer to "
                "winning; say with hidden_cards how many more there are, even if 0"
            )
            self._warnings.append(cards.warning(message))
        return 0

    def _cards(self, node: Node | None, need_places: bool) -> tuple[Card, ...]:
        cards = []
        for item in node.items() if node else []:
            for card in self._parse(item, parse_card if need_places else parse_shown_card):
                if need_places:
                    self._check_place(card, item)
                self._check_once(card, item)
                cards.append(card)
        return tuple(cards)

    def _parse(self, item: Node, parse: Callable[[str, RelicMap], Card]) -> list[Card]:
        """One card, or several with only spaces between them."""
        text = item.text("a relic or a square")
        if text in _BOX:
            return [text]
        try:
            return [parse(text, self._relics)]
        except NotationError as error:
            words = text.split()
            if not 1 < len(words) <= len(RELICS):
                raise item.error(str(error)) from None
            try:
                return parse_cards_in_a_row(text, self._relics)
            except NotationError:
                raise item.error(f"{error}; put commas between cards") from None

    def _check_place(self, card: Card, item: Node) -> None:
        if isinstance(card, str) and card not in self._relics:
            own_names = [name for name in self._relics if name not in _BOX]
            hint = suggestion(card, own_names) or f', as in "relics: {{{card}: b2}}"'
            raise item.error(f'"{card}" is a card, so relics must say where it is{hint}')
        if card in CORNERS:
            self._warnings.append(item.warning(f"the card {card} points at a home"))

    def _check_once(self, card: Card, item: Node) -> None:
        identity = self._relics.get(card, card) if isinstance(card, str) else card
        if first := self._seen.get(identity):
            raise item.error(
                f"the card {quoted(str(card))} is repeated, first on line {first.line}; "
                "the deck has one card for each relic"
            )
        self._seen[identity] = item
