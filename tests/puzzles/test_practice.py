"""A review's mistakes as puzzles."""

import json
from dataclasses import replace

import pytest

import mazesolve as solver
from mazesolve.analysis.grading import grade_move
from mazesolve.files.loading import loads_record
from mazesolve.files.puzzles import dumps_puzzles, save_practice
from mazesolve.matches.bots import make_bot
from mazesolve.puzzles.attempt import ruling
from mazesolve.session.practice import practice_puzzles
from referee import DATA

DEALS = {
    "two": {"players": 2, "cards": 3},
    "alone": {"cards": 3},
    "teams": {"teams": True, "cards": 2, "rules": "free_order,walk_past"},
}


def careless_game(mode):
    start = position = solver.deal(seed=3, **DEALS[mode])
    moves, bot = [], make_bot("casual")
    while len(moves) < 10 and not position.is_over:
        moves.append(bot(position.seen_by(position.to_move)))
        position = position.play(moves[-1])
    return start, moves


@pytest.fixture(scope="module", params=DEALS)
def practice(request):
    review = solver.review(*careless_game(request.param))
    review = replace(review, moves=review.mistakes[:2])
    assert review.moves
    return list(zip(review.moves, practice_puzzles(review), strict=True))


def verdict(posed, move):
    return ruling(posed.puzzle, posed.position, [move])


def test_the_better_move_solves_it_and_the_mistake_does_not(practice):
    for graded, posed in practice:
        solved, failed = verdict(posed, graded.grading.better), verdict(posed, graded.move)
        assert (solved.state, failed.state) == ("solved", "failed")
        assert graded.reason in solved.reason
        assert failed.reason == "That is your move from the game, and there is a better one."


def test_it_shows_only_what_its_player_could_see_and_survives_its_file(practice):
    for graded, posed in practice:
        record = loads_record(dumps_puzzles([posed]))
        assert (record.start, record.puzzle, record.warnings) == (posed.position, posed.puzzle, ())
        assert record.start.hands == graded.view.seen_by(graded.view.to_move).hands
        assert solver.check_puzzle(posed).solution == (graded.grading.better,)


def test_what_the_review_calls_as_good_solves_it_and_what_it_calls_a_blunder_does_not(practice):
    for graded, posed in practice:
        for move in (*posed.puzzle.answers[:3], *graded.view.legal_moves()[::25]):
            grading = grade_move(graded.view, move, nodes=None, seconds=None)
            if grading.cost == 0 and grading.rating == graded.grading.rating:
                continue  # the search tells it neither from the best move nor from the mistake
            if grading.severity == "blunder":
                assert verdict(posed, move).state == "failed"
            elif grading.grade == "best":
                assert verdict(posed, move).state == "solved"


def test_every_way_to_win_at_once_solves_a_missed_win():
    made = solver.make_puzzles(par=1, count=4)
    start = next(posed.position for posed in made if solver.check_puzzle(posed).ways > 1)
    winning = {move for move in start.legal_moves() if start.play(move).is_over}
    missing = next(move for move in start.legal_moves() if move not in winning)
    (practised,) = practice_puzzles(solver.review(start, [missing]))
    solving = {move for move in start.legal_moves() if verdict(practised, move).state == "solved"}
    assert solving == winning
    assert len(winning) > 1


def test_play_and_check_take_the_file(mazesolve, practice, tmp_path):
    (graded, first), file = practice[0], tmp_path / "practice.yaml"
    save_practice([first] * 3, file)
    before = file.read_bytes()
    typed = [graded.move, "undo", "hint", "ok", "", "next 9", "next", first.solution[0]]
    result = mazesolve("play", file, "--brief", stdin="".join(f"{line}\n" for line in typed))
    said = " ".join(result.output.split())
    assert (said.count("Not solved."), said.count("Solved!")) == (1, 2)
    assert "from 1 to 3" in said
    assert said.endswith("You have solved 2 of 3 puzzles.")
    assert file.read_bytes() == before
    checked = mazesolve("puzzle", "check", file, "--json")
    assert [json.loads(line)["task"] for line in checked.stdout.splitlines()] == ["improve"] * 3


@pytest.mark.parametrize(
    ("block", "cause"),
    [
        ("{task: improve}", 'needs a "solution"'),
        ("{task: improve, solution: [b1:NE:a5], answers: [b1:NE:g7]}", "no corridor"),
        ("{task: improve, solution: [b1:NE:a5], answers: [pawn red a5]}", "not a move"),
        ("{task: improve, solution: [b1:NE:a5], played: 'b1:NE:a5'}", "solves the puzzle"),
        ("{task: improve, solution: [b1:NE:a5], no_wrap: true}", "no side conditions"),
        ("{task: finish, turns: 1, answers: [b1:NE:a5]}", "only the task improve"),
    ],
)
def test_a_block_that_makes_no_sense_is_refused(mazesolve, block, cause):
    text = solver.dumps(solver.load_puzzles("first-steps")[0].position) + f"puzzle: {block}\n"
    result = mazesolve("puzzle", "check", "-", stdin=text)
    assert (result.exit_code, cause in " ".join(result.stderr.split())) == (2, True), result.output


def test_review_writes_the_puzzles_only_if_there_are_mistakes(mazesolve, tmp_path):
    file, game = tmp_path / "practice.yaml", DATA / "missed-win.yaml"
    result = mazesolve("review", game, game, "--puzzles", file, "--json")
    assert [len(json.loads(line)["moves"]) for line in result.stdout.splitlines()] == [1, 1]
    assert "Wrote 2 puzzles" in result.stderr
    twice = solver.load_puzzles(file)
    solver.review(game, puzzles=file)
    assert solver.load_puzzles(file) * 2 == twice

    before = file.read_bytes()
    result = mazesolve("review", DATA / "at-the-table.yaml", "--puzzles", file)
    assert (result.exit_code, file.read_bytes()) == (0, before)
    assert "no mistake to practise" in result.stderr


def test_a_file_that_has_been_practised_in_is_not_replaced(mazesolve, tmp_path):
    file, game = tmp_path / "practice.yaml", DATA / "missed-win.yaml"
    solver.review(game, puzzles=file)
    answer = mazesolve("play", file, "b1:NE:a5", "--save", "--json")
    assert json.loads(answer.stdout)["puzzle"]["state"] == "solved"
    with pytest.raises(solver.FileError, match="force=True"):
        solver.review(game, puzzles=file)
