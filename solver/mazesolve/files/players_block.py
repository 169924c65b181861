"""The `players` and `teams` of a position file."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from mazesolve.errors import quoted, suggestion
from mazesolve.files.cards_block import HandReader
from mazesolve.files.keys import HAND_KEYS, PLAYER_KEYS, TEAM_KEYS, squeezed
from mazesolve.files.nodes import Node
from mazesolve.game import layout
from mazesolve.game.hands import HAND_SIZES, Hand, Player, seat_named
from mazesolve.game.relics import RelicMap, folded
from mazesolve.game.squares import CORNERS, SQUARE_BY_NAME, Square, parse_board_square

Seat = tuple[Node, dict[str, Node]]  # a player's entry, and its values by key


def read_players(
    node: Node, teams: Node | None, top_left: str, relics: RelicMap, warnings: list[str]
) -> tuple[tuple[Player, ...], tuple[Hand, ...]]:
    seats = _seats(node)
    sides = 2 if teams else len(seats)
    homes = layout.homes(top_left)
    players: list[Player] = []
    for index, (entry, given) in enumerate(seats):
        name, home = _name_and_home(entry, given, homes, layout.DEFAULT_COLOURS[len(seats)][index])
        at = given.get("at")
        square = at.parse(parse_board_square, "a square") if at and not _means_home(at) else home
        players.append(Player(name, home, square, index % sides))
        _check_distinct(players, entry)

    reader = HandReader(relics, sides, warnings)
    if teams:
        return tuple(players), _read_teams(teams, seats, players, reader)
    hands = [reader.read(*seat, quoted(p.name)) for seat, p in zip(seats, players, strict=True)]
    return tuple(players), tuple(hands)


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
    entry: Node, given: dict[str, Node], homes: dict[str, Square], usual_colour: str
) -> tuple[str, Square]:
    name = given["name"].name() if "name" in given else None
    if "home" in given and not given["home"].is_blank:
        word = given["home"].text("a corner").strip().lower()
        home = homes.get(word, SQUARE_BY_NAME.get(word))
        if home is None or home not in CORNERS:
            raise given["home"].mismatch("a corner: a1, g1, g7 or a7")
        return name or next(colour for colour in homes if homes[colour] == home), home
    name = name or usual_colour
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
