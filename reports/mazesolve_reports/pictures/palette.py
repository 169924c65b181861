"""The colours. Whatever they tell is also told by a shape, a letter or a number."""

from typing import NamedTuple

PAPER = "#ffffff"
INK = "#20242c"
FAINT = "#666c78"
FRAME = "#e9e5dc"
STRIPE = "#f3f1ec"
FLOOR = "#fdf6e3"
ARROW = "#f2b705"
GOAL = "#ffd84d"
BANNED = "#c0281c"
ROUTE = "#a3197f"


class Stone(NamedTuple):
    """The colours of one kind of tile."""

    wall: str
    mortar: str
    outline: str


LOOSE = Stone("#cf9f68", "#b9874f", "#7a5327")
FIXED = Stone("#5d7089", "#51627a", "#2c3848")
# Under a heatmap the walls step back, so that the colour in the corridors is what one sees.
PALE_LOOSE = Stone("#cdbfa8", "#cdbfa8", "#5f574a")
PALE_FIXED = Stone("#97928c", "#97928c", "#45423e")

# Each pawn's colour, and its letter's.
PAWNS = {
    "red": ("#d5401e", PAPER),
    "yellow": ("#f0e442", INK),
    "blue": ("#0072b2", PAPER),
    "green": ("#009e73", PAPER),
}
HEAT = "YlGnBu"  # ever darker, so it suits grey print and colour-blind readers
HEAT_RANGE = (0.1, 0.9)  # its pale end would pass for a blank square
