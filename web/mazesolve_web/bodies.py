"""What the page may send. Anything else is refused, with the key that is wrong."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta
from starlette.requests import Request

from mazesolve.errors import MazeError
from mazesolve.game.relics import RELICS
from mazesolve.game.rules import DEFAULT_PRESET
from mazesolve.game.tiles import STANDARD_MIX
from mazesolve_web.guards import body_of

MOST_BYTES = 1_000_000
MOST_NODES = 20_000_000

Text = Annotated[str, Meta(max_length=300)]
Seat = Annotated[int, Meta(ge=0, le=3)]


class _Tagged(
    msgspec.Struct,
    kw_only=True,
    forbid_unknown_fields=True,
    tag_field="do",
    tag=str.lower,
):
    """`"do"` holds the name of the class, in small letters."""


# A new game.


class Deal(_Tagged):
    players: int = 2
    teams: bool = False
    bots: Annotated[list[Text], Meta(max_length=4)] = []  # each as for --bot
    rules: Text = DEFAULT_PRESET
    mix: Text = str(STANDARD_MIX)
    cards: int | Text | None = None  # as for --cards
    seed: int | None = None


class Paste(_Tagged):
    text: str


class Build(_Tagged):
    position: dict[str, Any]  # with the keys of a position file


class Attempt(_Tagged):
    puzzle: Text


NewGame = Deal | Paste | Build | Attempt


class _AboutAGame(_Tagged, kw_only=True):
    version: Text  # that of the game which the page shows
    viewer: Seat | None = None  # who is looking, when several people share the screen


# A change to a game.


class Enter(_AboutAGame):
    entry: Text
    instead_of_last: bool = False
    hinted: bool = False  # a review grades such a move best


class Table(_AboutAGame):
    """The real table as it is now. Tiles are by place, and the rest by name."""

    tiles: dict[Text, Text]
    pawns: dict[Text, Text] = {}
    cards_left: dict[Text, Annotated[int, Meta(ge=0, le=len(RELICS))]] = {}
    places: dict[Text, Text] = {}  # where the relics of the known cards are
    to_move: Text | None = None
    last_slide: Text | None = None


class Undo(_AboutAGame):
    pass


class Bot(_AboutAGame):
    pass


Change = Enter | Table | Undo | Bot


# A question about a game.


class _Search(_AboutAGame, kw_only=True):
    nodes: Annotated[int, Meta(ge=1, le=MOST_NODES)] | None = None


class Hint(_Search):
    pass


class Heatmap(_Search):
    kind: Text = "turns"


class Review(_Search):
    pass


Question = Hint | Heatmap | Review


async def read(request: Request, kinds: Any) -> Any:
    try:
        return msgspec.json.decode(await body_of(request, MOST_BYTES), type=kinds)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise MazeError(f"cannot read the request: {error}") from None
