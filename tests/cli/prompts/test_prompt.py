"""`play` at its prompt, beside a real board."""

import re

import pytest

from mazesolve import deal, dumps, load, review
from mazesolve.files.loading import load_record
from mazesolve.files.writing import dumps_record
from mazesolve.game.hands import Hand
from mazesolve.matches.bots import make_bot

SLIPS = ["b1", "b2 7 c3", "b1 x c3", "b1 7 h9", "hnt", "card", "undo 2", "+", "left pink 3", "\0"]


@pytest.fixture
def play(type_into, game):
    return lambda *lines, flags=(): type_into(["play", game, "--brief", *flags], *lines)


def entries(path):
    return [str(entry) for entry in load_record(path).entries]


def words(result):
    return " ".join(result.stdout.split())


def table_game(start):
    """The lines that red would type of a game between two bots, and how that game ends."""
    bot, position, lines = make_bot("planner"), start, []
    while not position.is_over:
        move = bot(position.seen_by(position.to_move))
        after = position.play(move)
        hand, has_collected = after.hand_of(position.to_move), after.hands != position.hands
        lines.append(f"{move.arrow} {move.tile.key} {move.end}")
        if has_collected and position.to_move:
            lines[-1] += f" +{hand.collected[-1]}"
        elif has_collected and hand.cards:
            card = hand.cards[0]
            is_fixed = after.relics[card].is_fixed
            lines += [f"card {card}", *[str(after.relics[card])] * (not is_fixed)]
        position = after
    return lines, position


@pytest.mark.parametrize("players", [1, 2, 3])
def test_a_whole_game_with_slips_undo_and_resuming(play, game, players):
    start = deal(seed=5, cards=4, players=players)
    lines, end = table_game(start)
    top = start.hand.cards[0]
    text = re.sub("relics:.*", f"relics: {{{top}: {start.relics[top]}}}", dumps(start.seen_by(0)))
    game.write_text(f"# Sunday\n{text}# the end\n")

    half = next(n for n in range(len(lines) // 2, len(lines)) if len(lines[n].split()) > 2)
    first = play(*SLIPS, lines[0], "undo", *lines[:half])
    assert first.stdout.count("\n! ") == len(SLIPS)
    assert "resumes it" in words(first)
    second = play(*lines[half:], "undo", lines[-1], "")
    assert "\n! " not in second.stdout
    assert (first.exit_code, second.exit_code) == (0, 0)

    saved = load(game)
    assert (saved.board, saved.hands, saved.winner) == (end.board, end.seen_by(0).hands, end.winner)
    for name, score in end.scores().items():
        assert re.search(rf"\n{name} +\d+ +\d+ +\d+ +{score}\b", second.stdout)
    assert game.read_text().startswith("# Sunday\n")
    assert "# the end" in game.read_text()


@pytest.mark.parametrize("line", ["g2 4 f3", "g2:NES:f3", "G2 sen F3", "g2 ├ f3", "g24f3"])
def test_a_turn_in_any_notation_is_echoed_in_words(play, game, line):
    said = words(play(line))
    assert "red pushes ├ (NES) in at g2, wraps round and walks to f3." in said
    assert "to f3. Cards left: red 10, blue 11." in said
    assert entries(game) == ["g2:NES:f3"]


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("f1 4", "would undo the last push, at f7"),
        ("b1 7", "the spare is a T"),
        ("b1 4 g7", "no corridor leads from a2 to g7"),
        ("b1 4 a2 +owl", "owl is not a card that red can take"),
    ],
)
def test_an_illegal_move_is_refused_with_its_rule(play, game, line, rule):
    before = game.read_bytes()
    assert rule in words(play(line))
    assert game.read_bytes() == before


def test_news_is_recorded_and_the_place_of_a_relic_is_asked_for(play, game):
    result = play("card blue owl", "h9", "d2", "left blue 3", "tile b3 9", "pawn blue g5")
    assert "Where is the owl?" in result.stdout
    assert entries(game) == ["card blue owl d2", "left blue 3", "tile b3 SW", "pawn blue g5"]
    assert "Cards left: red 10, blue 3." in result.stdout


@pytest.mark.parametrize("answer", [[""], []])
def test_a_relic_without_a_place_is_not_recorded(play, game, answer):
    assert play("card blue owl", *answer).exit_code == 0
    assert entries(game) == []


def test_a_card_without_a_name_is_the_users_also_on_a_rivals_turn(play, game):
    assert "red seeks the book on c1, not the relic on b7." in play("b1 4", "card book").stdout
    assert entries(game)[-1] == "card red book"


@pytest.mark.parametrize("lines", [["b1 5 g3 +skull"], ["b1 5 g3 +"], ["b1 5 g3", "+"]])
def test_a_rival_collects_a_hidden_card(play, game, lines):
    result = play("b1 4", *lines)
    assert load(game).hands[1] == Hand((), 10, ("skull",))
    assert ('If blue has collected the skull, type "+".' in result.stdout) == (len(lines) == 2)


def test_a_late_claim_reaches_back_over_the_move_of_a_bot(play, game):
    play("b1 4")
    result = play("b1 5 g3", "+", flags=["--bot", "red=greedy"])
    assert result.stdout.count("red pushes") == 3
    assert entries(game)[1] == "b1:NS:g3+skull"


def test_undo_goes_back_into_an_earlier_session_and_no_further(play, game):
    start = load(game)
    play("b1 4", "left blue 3")
    result = play("undo", "undo", "undo")
    assert "no move has been typed yet" in result.stdout
    assert load(game) == start


def test_a_hint_changes_nothing_until_ok_plays_it(play, game):
    hinted = re.search(r"Hint: (\S+)", play("hint").stdout)[1]
    assert entries(game) == []
    result = play("ok", "hint", "ok", "ok")
    assert entries(game) == [hinted]
    assert result.stdout.count('type "hint" first') == 2


@pytest.mark.parametrize(("word", "flags"), [("nudge", []), ("hint", ["--hint-steps"])])
def test_a_hint_in_steps_gives_away_a_little_at_a_time(play, game, word, flags):
    result = play(word, word, "ok", word, "ok", flags=flags)
    _, first, second, refused, third, *_ = result.stdout.split("> ")
    [move] = load_record(game).entries
    is_column = move.arrow.row in (0, 6)
    lane = f"column {str(move.arrow)[0]}" if is_column else f"row {str(move.arrow)[1]}"
    assert f"Look at {lane}." in first
    assert str(move.arrow) not in first
    assert f"at {move.arrow}, from the" in " ".join(second.split())
    assert "Walk" not in second
    assert 'type "hint" first' in refused
    assert f"Hint: {move}" in third


def test_a_hint_that_was_followed_is_graded_best_on_any_budget(play, game):
    play("hint", "ok", "undo", "hint", "ok", flags=["--nodes", 1])
    assert game.read_text("utf-8").count("hint: true") == 1
    assert [move.grading.grade for move in review(game).moves] == ["best"]


def test_a_hint_asks_for_a_card_that_it_does_not_know(play, game):
    result = play("b1 4", "hint", "b1 5 d2", "scull", "skull")
    assert result.stdout.count("The card of blue") == 3
    assert words(result).split("blue>")[-2].endswith('"ok" plays it. ')
    assert entries(game)[1:] == ["card blue skull"]


def test_a_slip_in_a_name_does_not_make_up_a_relic(play, game):
    result = play("card bleu dragon d2", "card blue unicorn d2")
    assert 'no player "bleu"; did you mean "blue"?' in result.stdout
    assert entries(game) == ["card blue unicorn d2"]


def test_try_shows_where_a_push_leads_and_does_not_make_it(play, game):
    ends = {str(move.end) for move in load(game).legal_moves() if str(move).startswith("b1:NES:")}
    result = play("try b1 4", "try f1 4")
    assert f"could end on: {' '.join(sorted(ends))} red>" in words(result)
    assert "would undo" in result.stdout
    assert entries(game) == []


def test_a_bot_at_a_real_table_is_told_its_cards(play, game):
    result = play("b1 4", "hint", "skull", flags=["--bot", "blue=greedy"])
    assert "card of blue> " in result.stdout
    assert entries(game)[1] == "card blue skull"
    assert load(game).hands[1].collected == ("skull",)
    play("undo")
    assert entries(game) == ["b1:NES:a2"]


@pytest.mark.parametrize("term", ["xterm", "dumb"])
def test_the_screen_fits_and_a_name_cannot_act_on_it(type_into, game, monkeypatch, term):
    monkeypatch.setenv("TERM", term)
    name = "Zoë " + "long " * 15 + "\\e[2J"
    game.write_text(game.read_text().replace("name: red", f'name: "{name}", home: a1'))
    result = type_into(["play", game], "help", "show", "try b1 4", "hint", "ok", "undo", "hnt")
    assert result.exit_code == 0
    assert "\x1b" not in result.stdout
    assert max(map(len, result.stdout.splitlines())) <= 80
    assert result.stdout.isascii() == (term == "dumb")


def test_a_claim_is_saved_only_where_it_is_needed(play, game):
    start = deal(seed=3, players=2)
    move = next(m for m in start.legal_moves() if start.play(m).hands != start.hands)
    game.write_text(dumps_record(start))
    play(f"{move}+{start.hand.cards[0]}")
    assert entries(game) == [str(move)]


def test_the_reminder_names_the_user_when_a_bare_card_would_be_the_bots(play, game):
    game.write_text(game.read_text().replace("[b6]", "[map]"))
    assert 'card of red, type "card" and' in words(play("b1 4 a3", "undo"))
    result = play("b1 4 a3", "card red book", flags=["--bot", "blue=greedy"])
    assert 'card of red, type "card red" and' in words(result)
    assert load(game).hands[0].cards == ("book",)


@pytest.mark.parametrize(
    ("line", "entry"), [("spare 7", "tile spare ES"), ("b1 5 g3 Totenkopf", "b1:NS:g3+skull")]
)
def test_a_short_form_is_saved_in_full(play, game, line, entry):
    play("b1 4", line)
    assert entries(game)[1:] == [entry]


def test_a_bare_relic_is_not_guessed_at(play, game):
    assert 'type "card owl d2" for a card, or "+owl" if' in words(play("owl d2"))
    assert entries(game) == []


@pytest.mark.parametrize(
    ("name", "advice"), [("first-step", 'did you mean "first-steps"?'), ("new.yaml", "--deal")]
)
def test_a_name_that_is_no_file_or_puzzle_gets_advice(mazesolve, name, advice):
    result = mazesolve("play", name)
    assert result.exit_code == 2
    assert advice in result.stderr


@pytest.mark.parametrize("line", ["card fairy", "card fairy d3", "card red fairy"])
def test_a_card_is_found_whichever_of_its_names_the_file_gives(play, game, line):
    game.write_text(game.read_text("utf-8") + "relics: {witch: d3}\n", "utf-8")
    play(line)
    assert load(game).hand.cards == ("fairy",)
