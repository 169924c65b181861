"""What is said near the end of a game."""

import re

from endgames import endgame
from mazesolve import review
from mazesolve.analysis.advice import advise
from mazesolve.text.details import proven_sentences
from mazesolve.text.game import state_of_play
from mazesolve.text.reasons import reason_in_words

NODES = 4000


def test_to_miss_the_last_move_of_solitaire_is_to_stop_short_of_home():
    position = endgame(0, most_cards=0, players=1)
    idle = next(move for move in position.legal_moves() if not position.play(move).is_over)
    [graded] = review(position, [idle]).moves
    assert position.play(graded.grading.better).winner == "red"
    assert re.fullmatch(r"It stops short of home\. .* gets there\.", graded.reason)


def test_a_move_that_misses_the_win_is_not_said_to_do_the_same():
    text = reason_in_words(advise(endgame(2, teams=True), nodes=NODES, lines=1))
    assert text.startswith("This move makes sure that your team wins")
    assert text.endswith(" gets you home too, but misses a sure win.")


def test_in_a_team_the_next_turn_is_the_partners():
    answer = advise(endgame(20, teams=True), nodes=NODES, lines=1).answer
    sentences = proven_sentences(answer, answer.best, answer.work_out_outlooks()[0])
    assert "Whatever the rivals push, your partner can get home next turn." in sentences


def test_a_lost_game_of_teams_is_told_in_a_sentence():
    position = endgame(7, most_cards=0, teams=True)
    waiting = (position.to_move + 3) % 4
    position = position.with_pawn(waiting, position.players[waiting].home)
    text = reason_in_words(advise(position, nodes=NODES, lines=1))
    assert text == "The other team can force a win before your next turn, whatever you do."


def test_both_partners_have_won():
    position = endgame(7, most_cards=0, teams=True)
    partner = position.to_move ^ 2
    for seat in (partner, position.to_move):
        position = position.with_pawn(seat, position.players[seat].home)
    ends = (position.play(move) for move in position.legal_moves())
    over = next(end for end in ends if end.is_over)
    names = [over.players[seat].name for seat in sorted((partner, partner ^ 2))]
    assert f"and {names[0]} and {names[1]} have won." in state_of_play(over)
