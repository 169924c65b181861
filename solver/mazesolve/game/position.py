"""A position: everything that is known about a game between two turns."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from mazesolve.errors import IllegalMoveError, quoted
from mazesolve.game import news, notation, scoring, turn
from mazesolve.game.board import Board
from mazesolve.game.entries import Entry, Move
from mazesolve.game.hands import Hand, Player, seat_named
from mazesolve.game.past import Past, SeenMove
from mazesolve.game.pushes import OpenPush, open_pushes
from mazesolve.game.relics import Card, RelicMap
from mazesolve.game.rules import Rules
from mazesolve.game.squares import ARROWS, REVERSE, Square
from mazesolve.game.tiles import Tile
from mazesolve.ladder import parse_level
from mazesolve.notebook import ShownInNotebooks


@dataclass(frozen=True, slots=True, kw_only=True)
class Position(ShownInNotebooks):
    """An immutable position. A *seat* is an index into `players`, a *side* one into `hands`."""

    board: Board
    relics: RelicMap
    players: tuple[Player, ...]
    hands: tuple[Hand, ...]
    rules: Rules = field(default_factory=Rules)
    to_move: int = 0
    last_slide: Square | None = None
    slides_made: int = 0
    finished_by: int | None = None  # the seat whose turn ended the game
    top_left: str = "red"
    title: str = ""
    blind: bool = False  # the cards lie face down, so people are shown `view()`
    # After missed turns: no arrow is banned, though one may be; `slides_made` is a lower bound.
    last_slide_unknown: bool = False
    slides_unknown: bool = False
    # Among rivals, the moves that led here: they tell how well each plays, and what it seeks.
    past: Past = field(default=Past(), compare=False, repr=False)
    # How many of them came before the last missed turn, and so say nothing of today's cards.
    gap: int = field(default=0, compare=False, repr=False)
    # From a `board` entry to the next push: the places of held relics that may have moved.
    unconfirmed: frozenset[Square] = field(default=frozenset(), compare=False, repr=False)

    def legal_moves(self) -> list[Move]:
        """Every arrow, distinct rotation and end square; none once the game is over."""
        return list(turn.legal_moves(self))

    def pushes(self) -> list[OpenPush]:
        """Every arrow and distinct rotation, with where the mover can then walk."""
        return open_pushes(self)

    def tile_on(self, place: Square | str) -> Tile:
        """The tile on a square, or on "spare"."""
        return self.board[Square.parse(place) if isinstance(place, str) else place]

    @property
    def goal(self) -> tuple[Square, ...]:
        """The places, any one of which is the mover's goal; none if its card is hidden."""
        return self.goal_of(self.to_move)

    def play(self, entry: str | Entry) -> Position:
        """The position after a move or a piece of news."""
        if isinstance(entry, str):
            entry = notation.parse_entry(entry, self)
        if not isinstance(entry, Move):
            return news.apply(self, entry)
        after = turn.play(self, entry)
        if self.is_solitaire:
            return after
        hands = tuple(Hand((), hand.left, hand.collected) for hand in self.hands)
        took = after.hand_of(self.to_move).left < self.hand.left
        seen = SeenMove(replace(self, hands=hands, past=Past()), Move(*entry[:3]), took)
        return replace(after, past=self.past.followed_by(seen))

    @property
    def is_over(self) -> bool:
        return self.finished_by is not None

    @property
    def winner(self) -> str | None:
        """Who has won. Solitaire has a winner only if it is known to end within the limit."""
        may_be_late = self.is_solitaire and self.slides_unknown
        if self.finished_by is None or scoring.missed_limit(self) or may_be_late:
            return None
        return self.players[self.finished_by].name

    def scores(self) -> dict[str, int | None]:
        """Points by name: 0 until the game is over, and None if they depend on uncounted turns."""
        return scoring.scores(self)

    @property
    def mover(self) -> Player:
        return self.players[self.to_move]

    @property
    def hand(self) -> Hand:
        """The hand of the player to move."""
        return self.hands[self.mover.side]

    @property
    def is_solitaire(self) -> bool:
        return len(self.players) == 1

    @property
    def has_teams(self) -> bool:
        return len(self.hands) < len(self.players)

    @property
    def banned_arrow(self) -> Square | None:
        if self.last_slide is None or self.rules.allow_reverse:
            return None
        return REVERSE[self.last_slide]

    @property
    def open_arrows(self) -> tuple[Square, ...]:
        banned = self.banned_arrow
        return tuple(arrow for arrow in ARROWS if arrow != banned)

    def hand_of(self, seat: int) -> Hand:
        return self.hands[self.players[seat].side]

    def seat_of(self, name: str) -> int:
        return seat_named(self.players, name)

    def place_of(self, card: Card) -> Square:
        """Where the relic of a known card is."""
        return self.relics[card] if isinstance(card, str) else card

    def playable_cards(self, seat: int) -> tuple[Card, ...]:
        """The known cards that `seat` may collect next."""
        cards = self.hand_of(seat).cards
        return cards if self.rules.free_order else cards[:1]

    def goal_of(self, seat: int) -> tuple[Square, ...]:
        """The places, any one of which is the next goal of `seat`; none if its card is hidden."""
        if self.hand_of(seat).left == 0:
            return (self.players[seat].home,)
        return tuple(self.place_of(card) for card in self.playable_cards(seat))

    def seen_by(self, seat: int) -> Position:
        """This position with every card hidden that `seat` could not see at the table.

        Until a blind game is over, its title is hidden too: it may name the seed of the deal.
        """
        own_side = self.players[seat].side

        def seen(side: int, hand: Hand) -> Hand:
            cards = self.playable_cards(seat) if side == own_side else ()
            return Hand(cards, hand.left - len(cards), hand.collected)

        hands = tuple(seen(side, hand) for side, hand in enumerate(self.hands))
        title = "" if self.blind and not self.is_over else self.title
        return replace(self, hands=hands, title=title)

    def people(self) -> list[int]:
        """The seats that no bot plays, in turn order from the mover."""
        count = len(self.players)
        seats = ((self.to_move + step) % count for step in range(count))
        return [seat for seat in seats if self.players[seat].bot is None]

    @property
    def viewer(self) -> int:
        """The seat of whoever looks at the screen: the next person to move."""
        return next(iter(self.people()), self.to_move)

    def view(self, *, open_cards: bool = False) -> Position:
        """What may be shown, and used for advice: in a blind game, what the viewer can see."""
        return self.seen_by(self.viewer) if self.blind and not open_cards else self

    def ended_by(self, seat: int) -> Position:
        """This position, once it is said that the turn of `seat` ended the game."""
        name, side = quoted(self.players[seat].name), self.players[seat].side
        if self.hand_of(seat).left:
            raise IllegalMoveError(f"{name} cannot have finished with cards left")
        for player in self.players:
            if self.rules.return_home and player.side == side and player.at != player.home:
                away = f"{quoted(player.name)} is on {player.at}, not at home on {player.home}"
                raise IllegalMoveError(f"{name} cannot have finished while {away}")
        return replace(self, finished_by=seat)

    def with_hand(self, seat: int, hand: Hand) -> Position:
        side = self.players[seat].side
        return replace(self, hands=(*self.hands[:side], hand, *self.hands[side + 1 :]))

    def with_levels(self, levels: Mapping[str, int | str]) -> Position:
        """This position once it is said how well some of the players, by name, play."""
        said = {self.seat_of(name): parse_level(level) for name, level in levels.items()}
        players = (replace(p, level=said.get(seat, p.level)) for seat, p in enumerate(self.players))
        return replace(self, players=tuple(players))

    def with_bots(self, bots: Mapping[str, str | None]) -> Position:
        """This position once some seats, by name, are given to bots, or with None to people."""
        given = {self.seat_of(name): bot for name, bot in bots.items()}
        players = (p.played_by(given.get(seat, p.bot)) for seat, p in enumerate(self.players))
        return replace(self, players=tuple(players))

    def with_pawn(self, seat: int, square: Square) -> Position:
        moved = self.players[seat].standing_on(square)
        return replace(self, players=(*self.players[:seat], moved, *self.players[seat + 1 :]))
