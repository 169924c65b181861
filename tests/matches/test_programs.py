"""Bots that are programs: what they are told, how they forfeit, and that none is left running."""

import json
import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from mazesolve import MazeError, deal, load_all, loads, match
from mazesolve.files.loading import read_records
from mazesolve.matches import programs
from mazesolve.matches.games import Table
from mazesolve.matches.programs import Program, split_bots
from referee import ROOT
from shuffling import with_unseen_cards_shuffled

# It notes all that it is sent, and plays the first move.
DIARIST = """
import json, sys
with open(sys.argv[1], "a") as diary:
    for line in sys.stdin:
        diary.write(line)
        for move in json.loads(line).get("moves", [])[:1]:
            print(move, flush=True)
"""
# It starts a child, and both outstay their input and every signal that can be ignored.
STUBBORN = """
import os, signal, sys, time
for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
    signal.signal(number, signal.SIG_IGN)
is_child = os.fork() == 0
open(os.path.join(sys.argv[1], str(os.getpid())), "w").close()
while len(os.listdir(sys.argv[1])) % 2:
    time.sleep(0.01)
if sys.argv[2:] and not is_child:
    print(sys.argv[2], flush=True)
time.sleep(60)
"""


def program(code, *arguments):
    return "exec:" + shlex.join([sys.executable, "-ISc", code, *map(str, arguments)])


def messages_in(diary):
    return [json.loads(line) for line in diary.read_text().splitlines()]


def wait_until(is_done):
    deadline = time.monotonic() + 120
    while not is_done():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def are_running(pids):
    listing = ("ps", "-o", "stat=", "-p", ",".join(pids))
    if not Path("/proc/self/stat").exists():
        return bool(subprocess.run(listing, capture_output=True, text=True).stdout.strip("Z \n"))
    states = []
    for pid in pids:
        try:
            states.append(Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0])
        except OSError:
            continue
    return any(state != "Z" for state in states)


@pytest.mark.parametrize("command", [f"{sys.executable} nearest.py", "node hasty.js"])
@pytest.mark.parametrize("rules", ["maze-puzzle", "free_order,walk_past"])
def test_the_example_bots_beat_random(command, rules, monkeypatch):
    monkeypatch.chdir(ROOT / "examples" / "bots")
    example = match([f"exec:{command}", "random"], games=2, cards=4, rules=rules).standings[0]
    assert (example.wins, example.forfeits) == (2, 0)


def test_a_program_is_told_the_game_as_it_was_played(tmp_path):
    diary, saved = tmp_path / "diary", tmp_path / "games.yaml"
    match([program(DIARIST, diary), "planner", "greedy"], games=1, cards=2, seed=6, save=saved)
    [record] = read_records(saved)
    position, moves = record.start, list(record.entries)
    for message in messages_in(diary):
        for turn in message["played"]:
            before, position = position, position.play(moves[0])
            taken = position.hand_of(before.to_move).collected[len(before.hand.collected) :]
            assert turn == {
                "player": before.mover.name,
                "move": str(moves.pop(0)),
                "collected": taken[0] if taken else None,
            }
        tiles = [tile for row in message["board"] for tile in row] + [message["spare"]]
        assert tiles == list(map(str, position.board.tiles))
        assert message["relics"] == {name: str(at) for name, at in position.relics.items()}
        assert [(p["at"], p["cards_left"]) for p in message["players"]] == [
            (str(player.at), position.hands[player.side].left) for player in position.players
        ]
        assert (message["you"], message["cards"]) == ("red", list(position.hands[0].cards[:1]))
        if not position.is_over:
            assert message["moves"] == list(map(str, position.legal_moves()))
            assert message["goal"] == list(map(str, position.goal_of(0)))
    assert (moves, "moves" in message, message["winners"]) == ([], False, [position.winner])


@pytest.mark.parametrize(
    "game", [{"players": 2}, {"teams": True}, {"players": 3, "rules": "free_order"}]
)
def test_shuffling_what_a_program_cannot_see_leaves_what_it_is_sent(tmp_path, game):
    start = deal(seed=3, cards=4, **game)

    def sent(position, name):
        rivals = [lambda view: view.legal_moves()[0]] * (len(start.players) - 1)
        bots = (Program.parse(program(DIARIST, tmp_path / name)), *rivals)
        Table(bots=bots, turn_cap=5).referee(position, 0)
        return (tmp_path / name).read_text()

    told = sent(start, "dealt")
    assert told.count("\n") >= 3
    assert told == sent(with_unseen_cards_shuffled(start, 0, seed=1), "shuffled")
    assert told != sent(with_unseen_cards_shuffled(start, 1, seed=1), "with other cards")


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("pass", "it ended with status 0"),
        ("input(); 1 / 0", "it ended with status 1"),
        ("import os; os.abort()", "it was ended by signal 6"),
        ("input(); print('b1:NE:z9')", 'it answered "b1:NE:z9", which is not one of the moves'),
        ("input(); print('\\x1b[2J')", 'it answered "\\x1b[2J", which'),
        ("import os; os.write(1, b'\\xff\\n')", 'it answered "\\xff", which'),
        ("while 1: print('y')", "it wrote more than one short line"),
        ("while 1: print(end='y')", "it wrote more than one short line"),
    ],
)
def test_a_faulty_program_forfeits_and_the_match_goes_on(
    mazesolve, tmp_path, monkeypatch, code, reason
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    bot = program(code)
    result = mazesolve("match", "--bots", f"{bot},greedy", "--games", 2, "--json", "--jobs", 1)
    lines = [line for line in result.stderr.splitlines() if " forfeits game " in line]
    assert len(lines) == 2
    assert lines[1].startswith(f"{bot} forfeits game 2 on slide 2: {reason}")
    answer = json.loads(result.stdout)
    assert [(row["wins"], row["forfeits"]) for row in answer["bots"]] == [(0, 2), (2, 0)]
    assert [row["score"]["mean"] for row in answer["bots"]] == pytest.approx([-1200, 1000])
    assert (result.exit_code, answer["unfinished"], answer["slides"]["mean"]) == (0, 0, None)


@pytest.mark.parametrize("code", ["input(); input()", "while 1: sys.stderr.write('y' * 999)"])
def test_a_late_program_forfeits_and_cannot_flood_the_terminal(code, monkeypatch, capsys):
    monkeypatch.setattr(programs, "SECONDS_TO_START", 0)
    with pytest.warns(UserWarning, match="did not answer within 0.3 s"):
        result = match([program(f"import sys\n{code}")], games=1, move_seconds=0.3)
    assert (result.standings[0].wins, result.standings[0].score.value) == (0, 0)
    assert len(capsys.readouterr().err) < 21_000


def test_after_a_forfeit_the_others_play_on_for_the_win(tmp_path):
    saved = tmp_path / "games.yaml"
    with pytest.warns(UserWarning, match="forfeits"):
        result = match([program("pass"), "planner", "greedy"], games=3, cards=2, save=saved)
    assert [standing.forfeits for standing in result.standings] == [3, 0, 0]
    assert (result.standings[0].wins, result.unfinished, result.slides.n) == (0, 0, 3)
    assert all(end.is_over and "(forfeits on slide" in end.title for end in load_all(saved))


def test_nothing_that_a_program_started_outlives_its_game(tmp_path):
    with pytest.warns(UserWarning, match="nonsense"):
        match([program(STUBBORN, tmp_path, "nonsense")], games=1)
    pids = os.listdir(tmp_path)  # noqa: PTH208
    assert len(pids) == 2
    wait_until(lambda: not are_running(pids))


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_no_program_is_left_when_a_match_is_stopped(tmp_path, stop):
    # The first two games are played before the workers start, and so must end by themselves.
    marks = tmp_path / "marks"
    marks.mkdir()
    first_two = f"import os\nmarks = {str(marks)!r}\nn = len(os.listdir(marks))\n"
    first_two += "open(f'{marks}/{os.getpid()}', 'w').close()\nn < 2 and os._exit(0)\n"
    (pids := tmp_path / "pids").mkdir()
    words = ["match", "--bots", program(first_two + STUBBORN, pids), "--move-seconds", "60"]
    command = [sys.executable, "-m", "mazesolve", *words, "--jobs", "2"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as run:
        try:
            wait_until(lambda: len(list(pids.iterdir())) == 4)
            started = [file.name for file in pids.iterdir()]
            assert are_running(started)
        finally:
            run.send_signal(stop)
    stopped = time.monotonic()
    wait_until(lambda: not are_running(started))
    assert time.monotonic() - stopped < 30  # long before they would end by themselves


def test_a_command_is_split_into_words_and_no_shell_reads_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    bot = program("import sys; open('words', 'w').write(repr(sys.argv[1:]))")
    with pytest.warns(UserWarning, match="forfeits"):
        match(f"{bot} 'a, b' $HOME * ; > made `pwd`, greedy", games=1)
    assert [file.name for file in tmp_path.iterdir()] == ["words"]
    assert Path("words").read_text() == repr(["a, b", "$HOME", "*", ";", ">", "made", "`pwd`"])


def test_commas_part_bots_unless_a_command_quotes_them():
    bots = ("bob's.py:f", 'exec:x "a,\\"b"', "exec:y 'c,d'", "", "al's.py:g")
    assert split_bots(" , ".join(bots)) == bots


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        ("exec:", "give a command after exec:"),
        ("exec:no-such-program", 'there is no program "no-such-program"'),
        ("exec:node 'bot.js", "no closing quotation"),
        (f"exec:{__file__}", "put what runs it first"),
    ],
)
def test_a_command_that_cannot_run_is_refused_before_any_game(bot, message):
    with pytest.raises(MazeError, match=message):
        match([bot, "greedy"])


@pytest.mark.parametrize("bot", ["exec:touch made", "maker.py:bot"])
def test_a_position_file_cannot_name_a_program_or_code(mazesolve, tmp_path, monkeypatch, bot):
    monkeypatch.chdir(tmp_path)
    Path("maker.py").write_text("open('made', 'w')")
    text = mazesolve("deal", "--players", 2).stdout
    text = text.replace("- name: red", f'- bot: "{bot}"\n    name: red')
    with pytest.raises(MazeError, match="bot"):
        loads(text)
    assert not Path("made").exists()
