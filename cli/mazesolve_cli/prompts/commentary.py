"""What `play` prints. The board comes first and the words last, so that they stay in sight."""

import shlex
from collections.abc import Iterable

import click

from mazesolve.errors import printable
from mazesolve.files.writing import dumps_record
from mazesolve.game import scoring, turn, unseen
from mazesolve.game.catching_up import open_questions
from mazesolve.game.entries import BoardFix, Entry, Move, Push, TableNow
from mazesolve.game.position import Position
from mazesolve.game.puzzle import task_text
from mazesolve.game.step import tell
from mazesolve.session.session import (
    Awaiting,
    BotsStopped,
    Event,
    NotSaved,
    Played,
    Session,
    TookBack,
)
from mazesolve.session.solver import Hint
from mazesolve.text.game import cards_left, collected, next_turn, result, score_in_words, standing
from mazesolve.text.moves import entry_in_words
from mazesolve.words import listed
from mazesolve_cli import console
from mazesolve_cli.prompts import keypad, prompt
from mazesolve_cli.screen.board import draw_board, draw_position
from mazesolve_cli.screen.fitting import LONGEST_NAME, clipped, paragraph, table
from mazesolve_cli.screen.moves import fit_move, move_in_words

_AFTER_A_PUSH = 'If {name} walked or collected, type "pawn {name} SQUARE" or "left {name} COUNT".'
_AFTER_A_BOARD = 'If a relic that somebody seeks has moved, say so: "relic dragon a6".'
_OK = '"ok" plays it.'
_HELP = """\
A turn is an arrow, the tile as it goes in, and the square where the walk ends.
  b1 7 c3            or b17c3, or b1:ES:c3; with no square, the pawn stays
  b1 7 c3 +owl       it collected a hidden card; + alone if you missed its name
  +owl               the same, if you have typed the move already
  card dragon a6     your top card, and where it is; card blue owl is a rival's
  left blue 3        blue has three cards left
  tile b3 9          correct a tile; pawn blue g5 corrects a pawn
  push b1 7          a turn that you missed, if you know only its push
  catchup            after missed turns, type the table as it is now
  nudge              a hint in steps: where to look, the push, the whole move
  hint, then ok      see the best move, then play it
  rules share_tiles  change a rule from now on
  tutor              switch on or off: asks before a mistake is saved
  try b1 7           see the board after a push, without making it
  undo               take back the last move or correction
  show               draw the board, and list the players
  save NAME          go on in another file
  quit               leave; playing the same file again resumes
Tiles, as on a keypad:"""


class Commentary:
    def __init__(self, session: Session, *, brief: bool) -> None:
        self._session, self._file = session, session.file
        self._brief = brief
        self._news: list[str] = []
        self._is_stale = True

    def add(self, news: str) -> None:
        """Keep a sentence for the next `update`."""
        self._news.append(news)
        self._is_stale = True

    def report(self, events: Iterable[Event]) -> None:
        for event in events:
            match event:
                case Played(before, entry):
                    self.add(_in_words(before, entry))
                    if isinstance(entry, Move) and not before.mover.bot:
                        self._news += _reminders(before, entry, self._session.card_holder)
                    if isinstance(entry, TableNow):
                        names = open_questions(before.view(), entry).new_goals
                        self._news += (_next_card(n, self._session.card_holder) for n in names)
                    if isinstance(entry, BoardFix) and self._session.view.unconfirmed:
                        self._news.append(_AFTER_A_BOARD)
                    if isinstance(entry, Push):
                        self._news.append(_AFTER_A_PUSH.format(name=before.mover.name))
                case TookBack(entries):
                    taken = ("the catch-up" if isinstance(e, TableNow) else str(e) for e in entries)
                    self.add(f"Took back {', '.join(taken)}.")
                case NotSaved(error):
                    self.add(f'! Not saved: {error}. "save NAME" writes the game to another file.')
                case BotsStopped(turns):
                    self.add(f"The bots stop after {turns} turns without a winner.")

    def welcome(self) -> None:
        game = self._file.game
        bots = [f"{player.name} ({player.bot})" for player in game.start.players if player.bot]
        if game.start.title and not game.start.blind:  # that of a blind game comes with the result
            self.add(game.start.title)
        if game.puzzle is not None:
            self.add(f"{task_text(game.puzzle, game.start)} {game.puzzle.note}")
        if bots:
            self.add(f"Bots: {listed(bots)}.")
        if game.entries:
            self.add(f"Last: {_in_words(game.positions[-2], game.entries[-1])}")
        if not game.is_decided:
            self.add(
                'Type a turn as arrow, tile and square: "b1 7 c3". Or nudge, hint, undo, help.'
            )

    def update(self) -> None:
        """If anything has happened: the board, what happened, and what comes next."""
        game = self._file.game
        if not self._is_stale:
            return
        self._is_stale = False
        if not self._brief:
            console.say("\n" + draw_board(self._session.view, low=prompt.is_low()))
        self.tell_news()
        if game.verdict is not None:
            prompt.tell(standing(game.verdict))
        if game.position.is_over:
            console.say("\n" + _ledger(game.start, game.position))
        elif not game.is_decided:
            self._next_turn()
        if game.is_decided and game.position.people():
            prompt.tell('"undo" goes back, and Enter leaves.')

    def tell_news(self) -> None:
        for news in self._news:
            prompt.tell(news)
        self._news.clear()

    def _next_turn(self) -> None:
        view = self._session.view
        if self._session.unplaced_find:
            relic, places = self._session.unplaced_find
            squares = listed([str(place) for place in places], "or")
            prompt.tell(f"Is the {relic} on {squares}? Type the square, or just go on.")
        facts = [cards_left(view), keypad.spare_keys(view)]
        if view.is_solitaire and self._file.game.puzzle is None:
            made = f"{'at least ' * view.slides_unknown}{view.slides_made}"
            facts.insert(1, f"Slides: {made} of {view.rules.slide_limit - 1}.")
        prompt.tell(" ".join(facts))
        if not view.mover.bot:
            prompt.tell(next_turn(view))
        elif self._session.awaiting is Awaiting.CARD:
            prompt.tell(f'Turn over a card for {view.mover.name}, and type it: "dragon a6".')

    def show(self) -> None:
        game = self._file.game
        console.say("\n" + draw_position(self._session.view, low=prompt.is_low()))
        if game.puzzle is not None:
            prompt.tell(task_text(game.puzzle, game.start))

    def help(self) -> None:
        console.say("\n".join([_HELP, *(f"  {line}" for line in keypad.in_letters())]))

    def hint(self, view: Position, hint: Hint) -> None:
        heading = click.style(printable(f"Hint: {hint.move}"), bold=True)
        why = paragraph(" ".join(filter(None, (hint.reason, hint.prospects))))
        words = "\n".join(filter(None, (heading, move_in_words(view, hint.move), why, _OK)))
        console.say(words if self._brief else fit_move(view, hint.move, "", words))
        self._is_stale = False  # another board would push the hint off the screen

    def nudge(self, text: str, word: str) -> None:
        prompt.tell(f'{text} "{word}" again tells more.')
        self._is_stale = False

    def trial(self, view: Position, move: Move) -> None:
        turn.check_slide(view, move)
        middle = turn.slid(view, move.arrow, move.tile)
        console.say("\n" + draw_board(middle, low=prompt.is_low()))
        ends = " ".join(sorted(map(str, turn.end_squares(middle))))
        prompt.tell(f"Only a trial. The walk could end on: {ends}")

    def unsaved_game(self) -> None:
        game = self._file.game
        console.say(dumps_record(game.start, game.entries, game.puzzle))

    def farewell(self) -> None:
        file = self._file
        if not file.is_kept:
            return
        if file.game.is_decided:
            words, purpose = ["review", file.path], "grades the moves"
        else:
            words, purpose = ["play", file.path], "resumes it"
        prompt.tell(f'The game is saved: "mazesolve {shlex.join(words)}" {purpose}.')


def _in_words(before: Position, entry: Entry) -> str:
    return entry_in_words(before, entry, glyphs=console.has_box_characters())


def _reminders(before: Position, move: Move, card_holder: str) -> list[str]:
    """What the user may have seen after a move. A bare `card` would go to `card_holder`."""
    step = tell(before, move)
    name, hand = before.mover.name, step.after.hand_of(step.seat)
    if hand.cards or not hand.hidden:
        return []
    if before.hand.cards:
        return [_next_card(name, card_holder)]
    relic = step.after.relics.name_on(move.end)
    if step.collected is None and relic and move.end in unseen.unseen_relics(step.after):
        return [f'If {name} has collected the {relic}, type "+".']
    return []


def _next_card(name: str, card_holder: str) -> str:
    lead = "card" if name == card_holder else f"card {name}"
    return f'For the next card of {name}, type "{lead}" and the relic or its square.'


def _ledger(start: Position, position: Position) -> str:
    """Turns, relics and scores, and who has won."""
    rows = [["Player", "Turns", "Relics", "Left", "Score", "Collected"]]
    for seat, player in enumerate(position.players):
        relics, score = collected(position, seat), position.scores()[player.name]
        turns = "unknown" if position.slides_unknown else scoring.turns_taken(position, seat)
        first, left = start.hand_of(seat), position.hand_of(seat).left
        # Cards that went in missed turns have no name, but they count.
        figures = turns, max(len(relics), len(first.collected) + first.left - left), left
        name = clipped(player.name, LONGEST_NAME)
        rows.append([name, *map(str, figures), score_in_words(score), ", ".join(relics)])
    lines = [*table(rows, right=range(1, 5)), paragraph(result(position))]
    if start.blind and start.title:
        lines.insert(0, paragraph(start.title))
    return "\n".join(lines)
