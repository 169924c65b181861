"""`catchup` at the prompt: nothing true is refused, and nothing false is kept."""

import re
import shutil

import pytest

from mazesolve import load
from mazesolve.files.loading import load_record
from mazesolve.game.notation import parse_entry
from mazesolve.game.squares import Square
from mazesolve_cli.prompts import prompt
from mazesolve_cli.prompts.draft import Draft
from missed_turns import GAMES, SEEDS, follow
from referee import DATA


@pytest.fixture
def converse(mazesolve, monkeypatch):
    """Type a line at the prompt, have `answer` answer its questions, and give what was printed."""

    def run(path, line, answer=None):
        lines, asked = [line], []

        def ask(question):
            if not question.endswith("> "):
                assert question not in asked, "a true answer was refused"
                asked.append(question)
                return str(answer(question.rpartition(" [")[0]))
            return lines.pop() if lines else prompt.leave()

        monkeypatch.setattr(prompt, "ask", ask)
        return mazesolve("play", path, "--brief").stdout + "".join(asked)

    return run


def truthful(table):
    """The answers of a person who looks at the table."""
    now = table.now

    def answer(question):
        if found := re.match(r"Row (\d)|The spare", question):
            return Draft(now.board).keys_of(int(found[1] or 8) - 1)
        if found := re.fullmatch(r"Square of the (?:relic that was on (\w+)|(\w+))", question):
            return table.place_now(found[2] or Square.parse(found[1])) if table.tells() else ""
        if found := re.fullmatch(r"Which of them has (\w+) collected", question):
            return (" ".join(map(str, table.collected(found[1]))) or "none") * table.tells()
        counts = [now.slides_made, f"+{table.missed}", ""]
        return {
            "Were any turns missed": "yes",
            **{f"Square of {player.name}": player.at for player in now.players},
            **{f"Cards left to {p.name}": now.hands[p.side].left for p in now.players},
            **{f"Has {p.name} finished": "yes" if now.is_over else "no" for p in now.players},
            "Who moves next": now.mover.name,
            "Arrow of the last push": now.last_slide if table.tells() else "",
            "Slides so far": table.chance.choice(counts),
        }[question]

    return answer


@pytest.mark.parametrize(("mode", "rules"), GAMES, ids=str)
def test_a_record_that_misses_turns_stays_true(converse, tmp_path, mode, rules):
    path = tmp_path / "game.yaml"

    def enter(line, answer=None):
        assert "\n! " not in converse(path, line, answer)

    for seed in SEEDS:
        follow(
            path,
            seed,
            mode,
            rules,
            enter,
            catch_up=lambda table: enter("catchup", truthful(table)),
            undo=lambda: enter("undo"),
        )


def fault(name, tmp_path):
    return shutil.copy(DATA / "faults" / f"{name}.yaml", tmp_path / "game.yaml")


def answering(answers):
    """Enter, but for the questions that start with a key of `answers`."""
    return lambda question: next((a for q, a in answers.items() if question.startswith(q)), "")


def after_two_pushes(position):
    """The answers for the rows, and for the turn."""
    for arrow in ("b1", "a4"):
        position = position.play(f"push {arrow} {position.board.spare}")
    keys = [Draft(position.board).keys_of(row) for row in range(8)]
    return {f"Row {row + 1}": keys[row] for row in range(7)} | {"The spare": keys[7]}


@pytest.mark.parametrize("way", ["catchup", "board"])
def test_fixing_one_tile_keeps_the_ban_the_count_and_the_past(converse, game, way):
    converse(game, "g6 8 b3")
    before = load(game)
    fixed = before.play("tile b1 |")
    rows = " ".join(Draft(fixed.board).keys_of(row) for row in range(8))
    converse(game, f"board {rows}" if way == "board" else way, answering({"Row 1": rows[:3]}))
    assert load(game) == fixed != before
    assert (str(load(game).banned_arrow), len(load(game).past), load(game).gap) == ("a6", 1, 0)


def test_after_missed_turns_a_hint_says_that_the_ban_is_unknown(converse, game):
    converse(game, "g6 8 b3")
    said = converse(game, "catchup", answering(after_two_pushes(load(game))))
    assert "Arrow of the last push [unknown]" in said
    position = load(game)
    assert (position.banned_arrow, position.slides_unknown) == (None, True)
    assert (len(position.past), position.gap) == (1, 1)
    assert "The last push is not known" in " ".join(converse(game, "hint", answering({})).split())


def test_a_fixed_relic_is_not_asked_for_and_never_moves(converse, game):
    converse(game, "card emerald")
    said = converse(game, "catchup", answering(after_two_pushes(load(game))))
    assert "Square of the" not in said
    assert load(game).goal_of(0) == (Square.parse("e5"),)
    for line in ("relic emerald b3", "card emerald b3", "catchup; missed 0; relic emerald b3"):
        assert "never move" in " ".join(converse(game, line).split())
    assert load(game).goal_of(0) == (Square.parse("e5"),)


def test_under_free_order_it_asks_which_card_was_collected(converse, tmp_path):
    path = fault("free-order-catchup", tmp_path)
    answers = {"Were any": "yes", "Cards left to red": 3, "Which of them has red": "crown"}
    converse(path, "catchup", answering(answers | {"Square of the moth": "a4"}))
    hand = load(path).hands[0]
    assert (hand.cards, hand.collected) == (("moth", "candelabra", "book"), ("crown",))


def test_a_relic_that_may_lie_under_another_pawn_is_asked_about(converse, tmp_path):
    path = fault("barred-claim", tmp_path)
    assert "lizard" not in load(path).relics
    assert "Is the lizard on b6 or d7?" in converse(path, "show")
    assert "cannot have been collected on c6" in converse(path, "c6")
    converse(path, "d7")
    assert load(path).relics["lizard"] == load(path).players[0].at


def test_a_plus_alone_asks_which_if_the_relic_may_lie_under_another_pawn(converse, tmp_path):
    path = fault("barred-claim", tmp_path)
    converse(path, "undo")
    assert "say which: +b6 or +d7" in " ".join(converse(path, "a6 5 b6 +").split())


def test_a_rule_that_refuses_a_move_can_be_changed_and_the_change_undone(converse, game):
    converse(game, "pawn blue b3")
    assert '"rules share_tiles"' in " ".join(converse(game, "g6 8 b3").split())
    converse(game, "rules share_tiles")
    converse(game, "g6 8 b3")
    record = load_record(game)
    assert (record.start.rules.share_tiles, record.position.rules.share_tiles) == (False, True)
    assert record.entries[1] == parse_entry("rules labyrinth", record.start)
    converse(game, "undo")
    converse(game, "undo")
    assert not load(game).rules.share_tiles
