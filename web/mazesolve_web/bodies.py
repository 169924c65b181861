"""What the page may send. Anything else is refused, with the key that is wrong."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta
from starlette.requests import Request

from mazesolve.errors import MazeError
from mazesolve.game.layout import STANDARD_LAYOUT
from mazesolve.game.relics import RELICS
from mazesolve.game.rules import DEFAULT_PRESET
from mazesolve.game.tiles import STANDARD_MIX
from mazesolve_web.guards import body_of

MOST_BYTES = 1_000_000
MOST_NODES = 20_000_000

Text = Annotated[str, Meta(max_length=300)]
Count = Annotated[int, Meta(ge=0, le=1_000_000)]
Cards = Annotated[list[Text], Meta(max_length=len(RELICS))]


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
    layout: Text = str(STANDARD_LAYOUT)
    names: dict[Text, Text] = {}  # by colour, like `levels`
    levels: dict[Text, int | Text] = {}
    choices: dict[str, Any] | None = None  # the form as it was filled in, to start the next one


class Paste(_Tagged):
    text: str


class Build(_Tagged):
    position: dict[str, Any]  # with the keys of a position file


class Attempt(_Tagged):
    puzzle: Text


NewGame = Deal | Paste | Build | Attempt


class _AboutAGame(_Tagged, kw_only=True):
    version: Text  # the version of the game that the page shows
    viewer: int | None = None  # any number, by which a screen is known from others


# A change to a game.


class Enter(_AboutAGame):
    entry: Text
    instead_of_last: bool = False
    hinted: bool = False  # a review grades such a move best


class Table(_AboutAGame):
    """The real table as it is now, with the meanings of `TableNow`. Tiles are by place."""

    tiles: dict[Text, Text]
    missed: Count | None = None
    pawns: dict[Text, Text] = {}
    cards_left: dict[Text, Annotated[int, Meta(ge=0, le=len(RELICS))]] = {}
    collected: dict[Text, Cards] = {}
    places: dict[Text, Text] = {}
    cards: dict[Text, Cards] = {}
    to_move: Text | None = None
    last_slide: Text | None = None
    slides_made: Count | None = None
    finished_by: Text | None = None


class Undo(_AboutAGame):
    everything: bool = False


class Redo(_AboutAGame):
    pass


class Decline(_AboutAGame):
    """No: the last move collected nothing, or the goal that is asked for cannot be seen."""


class Show(_AboutAGame):
    """On a screen that rivals share, uncover the mover's card until the turn passes."""


class Pause(_AboutAGame):
    paused: bool = True


class Bot(_AboutAGame):
    pass


Change = Enter | Table | Undo | Redo | Decline | Show | Pause | Bot


# A question about a game.


class _Search(_AboutAGame, kw_only=True):
    nodes: Annotated[int, Meta(ge=1, le=MOST_NODES)] | None = None


class Hint(_Search):
    pass


class Heatmap(_Search):
    kind: Text = "turns"


class Compare(_Search):
    move: Text


class Review(_Search):
    pass


Question = Hint | Heatmap | Compare | Review


# The bodies of the routes that do only one thing.


class MoveFile(msgspec.Struct, forbid_unknown_fields=True):
    """Renames a game, puts it away or brings it back. A key that is left out changes nothing."""

    label: Text | None = None  # the file's name, without its ending
    put_away: bool | None = None


class Draft(msgspec.Struct, forbid_unknown_fields=True):
    """A table that is being entered: either its tiles alone, or a whole position."""

    tiles: dict[Text, Text] = {}
    position: dict[str, Any] | None = None


class Handicap(msgspec.Struct, forbid_unknown_fields=True):
    levels: Annotated[list[int | Text], Meta(max_length=4)]
    rules: Text = DEFAULT_PRESET


async def read(request: Request, kinds: Any) -> Any:
    try:
        return msgspec.json.decode(await body_of(request, MOST_BYTES), type=kinds)
    except msgspec.ValidationError as error:
        raise MazeError(f"cannot use the request: {error}") from None
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise MazeError("cannot read the request, which has to be JSON") from None
