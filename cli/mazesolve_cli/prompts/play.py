"""The prompt of `play`: read a line, carry it out, let the bots move, and save."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from mazesolve.errors import MazeError, NotationError, quoted, suggestion
from mazesolve.game.entries import Entry, Move, RelicFix, TopCard
from mazesolve.game.news import UnplacedRelicError
from mazesolve.game.notation import KEYWORDS, parse_entry
from mazesolve.game.relics import RELICS
from mazesolve.game.squares import SQUARE_BY_NAME, Square
from mazesolve.session.session import Awaiting, BotsStopped, Played, Session
from mazesolve.session.solver import Hint
from mazesolve.typed import parse_boolean
from mazesolve_cli.prompts import prompt, shorthand
from mazesolve_cli.prompts.catching_up import ask_about_the_table
from mazesolve_cli.prompts.commentary import Commentary
from mazesolve_cli.screen.fitting import LONGEST_NAME, clipped

_SHORT_FOR = {"h": "hint", "u": "undo", "s": "show", "t": "try", "?": "help", "q": "quit"}
_SHORT_FOR |= {"n": "nudge", "back": "undo", "exit": "quit", "catch-up": "catchup"}
_STEPS = 3  # in which a nudge gives the move away
_TUTOR_ON = "The tutor is on, and will ask before a mistake is saved."


class PlayPrompt:
    def __init__(
        self, session: Session, *, brief: bool, hint_steps: bool = False, tutor: bool = False
    ) -> None:
        self._session, self._file = session, session.file
        self._screen = Commentary(session, brief=brief)
        self._found: Hint | None = None
        self._steps_shown = 0
        self._has_tutor = tutor
        self._commands: dict[str, Callable[[], None]] = {
            "hint": partial(self._next_step, "hint") if hint_steps else self._hint,
            "nudge": partial(self._next_step, "nudge"),
            "catchup": self._catch_up,
            "ok": self._play_hint,
            "undo": self._undo,
            "show": self._screen.show,
            "help": self._screen.help,
            "quit": prompt.leave,
        }
        self._commands_with_text = {
            "try": self._try,
            "save": self._save_as,
            "tutor": self._switch_tutor,
        }

    def run(self) -> None:
        prompt.edit_lines([*self._words(), *RELICS, *(p.name for p in self._session.view.players)])
        self._screen.welcome()
        if not self._file.is_saved:  # the flags have changed who plays
            self._screen.report(self._session.keep(self._session.game))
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
        self._screen.tell_news()
        if self._file.is_kept and not self._file.is_saved:
            try:
                self._file.save()
            except MazeError as error:
                self._screen.unsaved_game()
                raise MazeError(f"{error}; the game is printed above instead") from None
        self._screen.farewell()

    def _words(self) -> list[str]:
        return [*self._commands, *self._commands_with_text, *KEYWORDS]

    def _move_bots(self) -> bool:
        """Play until a person is needed. False if the bots have ended the session by themselves."""
        has_people, goes_on = bool(self._session.view.people()), True
        for event in self._session.move_bots():
            self._screen.report([event])
            goes_on = has_people and not isinstance(event, BotsStopped)
            if not has_people and isinstance(event, Played):
                self._screen.tell_news()
        return goes_on or self._bot_lacks_a_card()

    def _bot_lacks_a_card(self) -> bool:
        return self._session.awaiting is Awaiting.CARD

    def _take_line(self) -> None:
        name = clipped(self._session.view.mover.name, LONGEST_NAME)
        if self._bot_lacks_a_card():
            name = f"card of {name}"
        line = prompt.ask("game over> " if self._session.game.is_decided else f"{name}> ")
        if self._file.follow_disk():
            self._found = None
            self._screen.add("The file has been changed, and this is the game in it now.")
            self._screen.add("Your last line was not carried out.")
        elif line:
            self._obey(line)
        elif self._session.game.is_decided:
            prompt.leave()

    def _obey(self, line: str) -> None:
        word, *rest = ["catchup"] if line.lower() == "catch up" else line.split(maxsplit=1)
        word = _SHORT_FOR.get(word.lower(), word.lower())
        if word.startswith("catchup;"):
            self._record(parse_entry(line, self._session.view))
        elif word in self._commands_with_text:
            self._commands_with_text[word]("".join(rest))
        elif word in self._commands:
            if rest and word != "help":
                raise NotationError(f'type "{word}" by itself')
            self._commands[word]()
        elif line.startswith("+"):
            self._claim_afterwards(line)
        elif self._session.unplaced_find and line.lower() in SQUARE_BY_NAME:
            self._place_last_find(Square.parse(line))
        elif self._bot_lacks_a_card() and word not in KEYWORDS:
            self._enter(f"card {line}")
        elif shorthand.is_entry(line):
            self._enter(line)
        else:
            hint = shorthand.advice_on_a_relic(line) or suggestion(word, self._words())
            hint = hint or '; "help" lists what you can type'
            raise NotationError(f"{quoted(line)} is not a move or a command{hint}")

    def _enter(self, line: str, holder: str | None = None) -> None:
        entry = shorthand.read_entry(line, self._session.view, holder or self._session.card_holder)
        if isinstance(entry, Move) and not self._stands_by(entry):
            return
        try:
            self._record(entry)
        except UnplacedRelicError:
            assert isinstance(entry, TopCard)
            self._ask_where(entry)

    def _claim_afterwards(self, claim: str) -> None:
        """A rival often shows its card only once its move has been typed."""
        earlier, (last, *_) = self._session.before_last_entry()
        if not isinstance(last, Move) or not earlier.position.hand.hidden:
            raise NotationError('"+" goes with, or right after, a move that collects a hidden card')
        move = shorthand.read_move(f"{last._replace(collects=None)}{claim}", earlier.position)
        self._record(move, instead_of_last=True)

    def _ask_where(self, news: TopCard) -> None:
        question = f'Where is the {clipped(str(news.card), 20)}? A square, or "spare": '
        if not prompt.ask_until(
            question, lambda answer: self._record(replace(news, place=Square.parse(answer)))
        ):
            raise NotationError(f"the card is not recorded, since the {news.card} has no place")

    def _record(self, entry: Entry, *, instead_of_last: bool = False) -> None:
        self._screen.report(self._session.enter(entry, instead_of_last=instead_of_last))
        self._found = None

    def _place_last_find(self, square: Square) -> None:
        """The answer to where a relic lay that may have been collected from under another pawn."""
        relic, places = self._session.unplaced_find or ("", [])
        if square not in places:
            raise NotationError(f"the {relic} cannot have been collected on {square}")
        self._record(RelicFix(relic, square))

    def _stands_by(self, move: Move) -> bool:
        """The tutor asks before a mistake is saved, and gives its reason a step at a time."""
        opinion = self._session.second_opinion(move) if self._has_tutor else None
        if opinion is None or not opinion.is_doubtful:
            return True
        prompt.tell(opinion.question)
        steps = list(opinion.steps)
        while True:
            answer = prompt.ask(f"Play it? yes, no{', why' * bool(steps)} [no]: ").lower()
            if answer in ("y", "yes", "ok"):
                return True
            if answer in ("", "n", "no", "back", "undo"):
                prompt.tell("It is not played.")
                return False
            if answer == "quit":
                prompt.leave()
            if answer in ("w", "why", "nudge", "hint") and steps:
                prompt.tell(steps.pop(0))
            else:
                prompt.refuse("answer that first")

    def _switch_tutor(self, text: str) -> None:
        self._has_tutor = parse_boolean("tutor", text) if text else not self._has_tutor
        prompt.tell(_TUTOR_ON if self._has_tutor else "The tutor is off.")

    def _undo(self) -> None:
        self._screen.report(self._session.undo())
        self._found = None

    def _catch_up(self) -> None:
        self._session.check_may_catch_up()
        self._record(ask_about_the_table(self._session.view))

    def _next_step(self, word: str) -> None:
        hint = self._found or self._find_hint()
        self._steps_shown += 1
        if self._steps_shown >= _STEPS:
            self._screen.hint(self._session.view, hint)
        else:
            self._screen.nudge(hint.nudge if self._steps_shown == 1 else hint.push, word)

    def _hint(self) -> None:
        hint = self._found if self._found and self._steps_shown < _STEPS else self._find_hint()
        self._steps_shown = _STEPS
        self._screen.hint(self._session.view, hint)

    def _find_hint(self) -> Hint:
        self._session.check_may_move()
        name = self._session.view.mover.name
        if self._session.view.hand.hidden and not self._session.view.hand.cards:
            question = f"The card of {clipped(name, LONGEST_NAME)}, or Enter if you cannot see it: "
            prompt.ask_until(
                question, lambda card: self._enter(f"card {card.removeprefix('card ')}", name)
            )
            self._screen.tell_news()
        self._found, self._steps_shown = self._session.hint(), 0
        return self._found

    def _play_hint(self) -> None:
        self._session.check_may_move()
        if self._found is None or self._steps_shown < _STEPS:
            raise MazeError('"ok" plays the last hint; type "hint" first')
        self._record(self._found.move)

    def _try(self, text: str) -> None:
        self._session.check_may_move()
        if not text:
            raise NotationError('say which push to try, as in "try b1 7"')
        self._screen.trial(self._session.view, shorthand.read_move(text, self._session.view))

    def _save_as(self, name: str) -> None:
        if name:
            self._file.save_as(os.path.expanduser(name))  # noqa: PTH111 (Path's raises)
        elif not self._file.is_kept:
            raise MazeError('this game has no file of its own; "save NAME" writes a copy')
        else:
            self._file.save()
        prompt.tell(f"Saved in {self._file.path}, as it is after every turn.")
