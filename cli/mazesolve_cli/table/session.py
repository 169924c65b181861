"""The prompt of `play`: read a line, carry it out, let the bots move, and save."""

import os
from collections.abc import Callable
from dataclasses import replace

from mazesolve.analysis.hindsight import knows_its_cards
from mazesolve.errors import IllegalMoveError, MazeError, NotationError, quoted, suggestion
from mazesolve.game.entries import Entry, Move, TopCard
from mazesolve.game.position import Position
from mazesolve.game.relics import RELICS
from mazesolve.game.squares import Square
from mazesolve.game.unseen import UnplacedRelicError
from mazesolve_cli.table import prompt, shorthand
from mazesolve_cli.table.game import Game
from mazesolve_cli.table.game_file import GameFile
from mazesolve_cli.table.screen import Screen
from mazesolve_cli.table.solver import Solver
from mazesolve_cli.text.wording import clipped

MOST_BOT_TURNS = 400  # in a row; the rules know no draw, and weak bots may never finish
_SHORT_FOR = {"h": "hint", "u": "undo", "s": "show", "t": "try", "?": "help", "q": "quit"}
_SHORT_FOR |= {"back": "undo", "exit": "quit"}


class Session:
    def __init__(self, file: GameFile, solver: Solver, *, brief: bool) -> None:
        self._file = file
        self._solver = solver
        self._screen = Screen(file, brief=brief)
        self._hinted: Move | None = None
        self._commands: dict[str, Callable[[], None]] = {
            "hint": self._hint,
            "ok": self._play_hint,
            "undo": self._undo,
            "show": self._screen.show,
            "help": self._screen.help,
            "quit": prompt.leave,
        }
        self._commands_with_text = {"try": self._try, "save": self._save_as}

    @property
    def _game(self) -> Game:
        return self._file.game

    @property
    def _view(self) -> Position:
        return self._file.seating.view(self._game.position)

    def run(self) -> None:
        prompt.edit_lines([*self._words(), *RELICS, *(p.name for p in self._view.players)])
        self._screen.welcome()
        try:
            while self._move_bots():
                self._screen.update()
                try:
                    self._take_line()
                except MazeError as error:
                    prompt.refuse(error)
            self._screen.update()
        except EOFError:
            pass
        finally:
            self._leave()

    def _leave(self) -> None:
        self._screen.catch_up()
        if self._file.is_kept and not self._file.is_saved:
            try:
                self._file.save()
            except MazeError as error:
                self._screen.unsaved_game()
                raise MazeError(f"{error}; the game is printed above instead") from None
        self._screen.farewell()

    def _words(self) -> list[str]:
        return [*self._commands, *self._commands_with_text, *shorthand.KEYWORDS]

    def _move_bots(self) -> bool:
        """Play until a person is needed. False if the bots have ended the session by themselves."""
        has_people = bool(self._file.seating.people(self._game.position))
        for turns in range(MOST_BOT_TURNS):
            if self._game.is_decided:
                return has_people or not turns
            if not self._solver.has_the_move(self._game) or self._bot_lacks_a_card():
                return True
            self._record(self._solver.move(self._game))
            if not has_people:
                self._screen.catch_up()
        self._screen.add(f"The bots stop after {MOST_BOT_TURNS} turns without a winner.")
        return False

    def _bot_lacks_a_card(self) -> bool:
        """Beside a real board, somebody has to turn a bot's cards over for it."""
        position = self._game.position
        is_bot = position.mover.name in self._file.seating.bots
        return is_bot and not position.is_over and not knows_its_cards(position)

    def _take_line(self) -> None:
        name = clipped(self._view.mover.name, 20)
        if self._bot_lacks_a_card():
            name = f"card of {name}"
        line = prompt.ask("game over> " if self._game.is_decided else f"{name}> ")
        if self._file.follow_disk():
            self._hinted = None
            self._screen.add("The file has been changed, and this is the game in it now.")
            self._screen.add("Your last line was not carried out.")
        elif line:
            self._obey(line)
        elif self._game.is_decided:
            prompt.leave()

    def _obey(self, line: str) -> None:
        word, *rest = line.split(maxsplit=1)
        word = _SHORT_FOR.get(word.lower(), word.lower())
        if word in self._commands_with_text:
            self._commands_with_text[word]("".join(rest))
        elif word in self._commands:
            if rest and word != "help":
                raise NotationError(f'type "{word}" by itself')
            self._commands[word]()
        elif line.startswith("+"):
            self._claim_afterwards(line)
        elif self._bot_lacks_a_card() and word not in shorthand.KEYWORDS:
            self._enter(f"card {line}")
        elif shorthand.is_entry(line):
            self._enter(line)
        else:
            hint = shorthand.advice_on_a_relic(line) or suggestion(word, self._words())
            hint = hint or '; "help" lists what you can type'
            raise NotationError(f"{quoted(line)} is not a move or a command{hint}")

    def _enter(self, line: str, holder: str | None = None) -> None:
        holder = holder or shorthand.usual_card_holder(self._game, self._file.seating)
        entry = shorthand.read_entry(line, self._view, holder)
        self._file.seating.check_entry(self._game.start, entry)
        try:
            self._record(entry)
        except UnplacedRelicError:
            assert isinstance(entry, TopCard)
            self._ask_where(entry)

    def _claim_afterwards(self, claim: str) -> None:
        """A rival often shows its card only once its move has been typed."""
        earlier, (last, *_) = self._before_last_line()
        if not isinstance(last, Move) or not earlier.position.hand.hidden:
            raise NotationError('"+" goes with, or right after, a move that collects a hidden card')
        move = shorthand.read_move(f"{last._replace(collects=None)}{claim}", earlier.position)
        self._record(move, earlier)

    def _ask_where(self, news: TopCard) -> None:
        question = f'Where is the {clipped(str(news.card), 20)}? A square, or "spare": '
        if not prompt.ask_until(
            question, lambda answer: self._record(replace(news, place=Square.parse(answer)))
        ):
            raise NotationError(f"the card is not recorded, since the {news.card} has no place")

    def _record(self, entry: Entry, before: Game | None = None) -> None:
        before = before or self._game
        self._keep(before.after(entry))
        self._screen.add_entry(before.position, entry)

    def _keep(self, game: Game) -> None:
        self._hinted = None
        self._file.game = game
        try:
            self._file.save()
        except MazeError as error:
            self._screen.add(f'! Not saved: {error}. "save NAME" writes the game to another file.')

    def _undo(self) -> None:
        earlier, dropped = self._before_last_line()
        self._keep(earlier)
        self._screen.add(f"Took back {', '.join(map(str, dropped))}.")

    def _before_last_line(self) -> tuple[Game, tuple[Entry, ...]]:
        """The game before the last entry that was typed, and that entry with the solver's since."""
        game = self._game
        for count in reversed(range(len(game.entries))):
            earlier = game.up_to(count)
            if not isinstance(game.entries[count], Move) or not self._solver.has_the_move(earlier):
                return earlier, game.entries[count:]
        raise MazeError("no move has been typed yet")

    def _hint(self) -> None:
        self._check_may_move()
        name = self._view.mover.name
        if self._view.hand.hidden and not self._view.hand.cards:
            question = f"The card of {clipped(name, 20)}, or Enter if you cannot see it: "
            prompt.ask_until(
                question, lambda card: self._enter(f"card {card.removeprefix('card ')}", name)
            )
            self._screen.catch_up()
        hint = self._solver.hint(self._game, self._view)
        self._hinted = hint.move
        self._screen.hint(self._view, hint)

    def _play_hint(self) -> None:
        if self._hinted is None:
            raise MazeError('"ok" plays the last hint; type "hint" first')
        self._record(self._hinted)

    def _try(self, text: str) -> None:
        self._check_may_move()
        if not text:
            raise NotationError('say which push to try, as in "try b1 7"')
        self._screen.trial(self._view, shorthand.read_move(text, self._view))

    def _check_may_move(self) -> None:
        if self._game.is_decided:
            raise IllegalMoveError('the game is over; "undo" goes back')
        if self._bot_lacks_a_card():
            raise IllegalMoveError(f"{self._view.mover.name} is a bot, and needs its card first")

    def _save_as(self, name: str) -> None:
        if name:
            self._file.save_as(os.path.expanduser(name))  # noqa: PTH111 (Path's raises)
        elif not self._file.is_kept:
            raise MazeError('this game has no file of its own; "save NAME" writes a copy')
        else:
            self._file.save()
        prompt.tell(f"Saved in {self._file.path}, as it is after every turn.")
