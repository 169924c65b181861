"""What `play` prints. The board comes first and the words last, so that they stay in sight."""

import shlex

import click

from mazesolve.analysis.hindsight import knows_its_cards
from mazesolve.errors import printable
from mazesolve.files.writing import dumps_record
from mazesolve.game import turn
from mazesolve.game.entries import Entry, Move
from mazesolve.game.position import Position
from mazesolve.game.puzzle import task_text
from mazesolve.words import listed
from mazesolve_cli import console
from mazesolve_cli.table import keypad, narration, prompt, shorthand
from mazesolve_cli.table.game_file import GameFile
from mazesolve_cli.table.solver import Hint
from mazesolve_cli.text.board import draw_board, draw_move, draw_position
from mazesolve_cli.text.moves import move_in_words

_HELP = """\
A turn is an arrow, the tile as it goes in, and the square where the walk ends.
  b1 7 c3            or b17c3, or b1:ES:c3; with no square, the pawn stays
  b1 7 c3 +owl       it collected a hidden card; + alone if you missed its name
  +owl               the same, if you have typed the move already
  card dragon a6     your top card, and where it is; card blue owl is a rival's
  left blue 3        blue has three cards left
  tile b3 9          correct a tile
  pawn blue g5       correct a pawn
  hint, then ok      see the best move, then play it
  try b1 7           see the board after a push, without making it
  undo               take back the last line
  show               draw the board, and list the players
  save NAME          go on in another file
  quit               leave; playing the same file again resumes
Tiles, as on a keypad:"""


class Screen:
    def __init__(self, file: GameFile, *, brief: bool) -> None:
        self._file = file
        self._brief = brief
        self._news: list[str] = []
        self._is_stale = True

    @property
    def _view(self) -> Position:
        return self._file.seating.view(self._file.game.position)

    def add(self, news: str) -> None:
        """Keep a sentence for the next `update`."""
        self._news.append(news)
        self._is_stale = True

    def add_entry(self, before: Position, entry: Entry) -> None:
        self.add(narration.entry_in_words(before, entry))
        if isinstance(entry, Move) and before.mover.name not in self._file.seating.bots:
            holder = shorthand.usual_card_holder(self._file.game, self._file.seating)
            self._news += narration.reminders(before, entry, holder)

    def welcome(self) -> None:
        game, bots = self._file.game, self._file.seating.bots
        if game.start.title:
            self.add(game.start.title)
        if game.puzzle is not None:
            self.add(f"{task_text(game.puzzle, game.start)} {game.puzzle.note}")
        if bots:
            self.add(f"Bots: {listed([f'{name} ({bot})' for name, bot in bots.items()])}.")
        if game.entries:
            self.add(f"Last: {narration.entry_in_words(game.positions[-2], game.entries[-1])}")
        if not game.is_decided:
            self.add('Type a turn as arrow, tile and square: "b1 7 c3". Or hint, undo, show, help.')

    def update(self) -> None:
        """If anything has happened: the board, what happened, and what comes next."""
        game = self._file.game
        if not self._is_stale:
            return
        self._is_stale = False
        if not self._brief:
            console.say("\n" + draw_board(self._view, low=prompt.is_low()))
        self.catch_up()
        if game.verdict is not None:
            prompt.tell(narration.standing(game.verdict))
        if game.position.is_over:
            console.say("\n" + narration.ledger(game.position))
        elif not game.is_decided:
            self._next_turn()
        if game.is_decided and self._file.seating.people(game.position):
            prompt.tell('"undo" goes back, and Enter leaves.')

    def catch_up(self) -> None:
        for news in self._news:
            prompt.tell(news)
        self._news.clear()

    def _next_turn(self) -> None:
        view = self._view
        facts = [narration.cards_left(view), narration.spare_keys(view)]
        if view.is_solitaire and self._file.game.puzzle is None:
            facts.insert(1, f"Slides: {view.slides_made} of {view.rules.slide_limit - 1}.")
        prompt.tell(" ".join(facts))
        if view.mover.name not in self._file.seating.bots:
            prompt.tell(narration.next_turn(view))
        elif not knows_its_cards(self._file.game.position):
            prompt.tell(f'Turn over a card for {view.mover.name}, and type it: "dragon a6".')

    def show(self) -> None:
        game = self._file.game
        console.say("\n" + draw_position(self._view, low=prompt.is_low()))
        if game.puzzle is not None:
            prompt.tell(task_text(game.puzzle, game.start))

    def help(self) -> None:
        console.say("\n".join([_HELP, *(f"  {line}" for line in keypad.in_letters())]))

    def hint(self, view: Position, hint: Hint) -> None:
        if not self._brief:
            console.say("\n" + draw_move(view, hint.move, low=prompt.is_low()))
        console.say(click.style(printable(f"Hint: {hint.move}"), bold=True))
        console.say(move_in_words(view, hint.move))
        prompt.tell(f'{hint.reason} "ok" plays it.')
        self._is_stale = False  # another board would push the hint off the screen

    def trial(self, view: Position, move: Move) -> None:
        turn.check_slide(view, move)
        middle = turn.slid(view, move.arrow, move.tile)
        console.say("\n" + draw_board(middle, low=prompt.is_low()))
        ends = " ".join(sorted(map(str, turn.end_squares(middle))))
        prompt.tell(f"Only a trial. The walk could end on: {ends}")

    def unsaved_game(self) -> None:
        game = self._file.game
        console.say(self._file.seating.noted(dumps_record(game.start, game.entries, game.puzzle)))

    def farewell(self) -> None:
        file = self._file
        if not file.is_kept:
            return
        if file.game.is_decided:
            words, purpose = ["review", file.path], "grades the moves"
        else:
            words, purpose = ["play", file.path, *file.flags_to_resume], "resumes it"
        prompt.tell(f'The game is saved: "mazesolve {shlex.join(words)}" {purpose}.')
