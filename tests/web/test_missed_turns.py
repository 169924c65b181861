"""Catching up through the page's requests: nothing true is refused, and nothing false is kept."""

import pytest

from mazesolve.game.relics import parse_card
from mazesolve.game.squares import PLACES
from missed_turns import GAMES, SEEDS, follow


def truthful(caller, table):
    """The request of a person who looks at the table, and answers what the server says is open."""
    now, name = table.now, table.now.players[0].name
    body = {
        "tiles": {str(place): str(now.board[place]) for place in PLACES},
        "pawns": {player.name: str(player.at) for player in now.players},
        "cards_left": {player.name: now.hands[player.side].left for player in now.players},
        "to_move": now.mover.name,
        "last_slide": str(now.last_slide) if table.tells() else None,
        "finished_by": now.players[now.finished_by].name if now.is_over else None,
    }
    body |= table.chance.choice([{"missed": table.missed}, {"slides_made": now.slides_made}, {}])

    def still_open():
        return caller.change("table", route="check", **body).raise_for_status().json()

    if still_open()["which_collected"] and table.tells():
        body["collected"] = {name: [str(card) for card in table.collected(name)]}
    cards = [card["card"] for card in still_open()["cards_to_find"] if table.tells()]
    body["places"] = {card: str(table.place_now(parse_card(card))) for card in cards}
    if table.tells():
        body["cards"] = {name: [str(place) for place in now.goal_of(0) if now.hands[0].left]}
    return body


# Every third game still has each mode and each switch, and the prompt plays them all.
@pytest.mark.parametrize(("mode", "rules"), GAMES if SEEDS[1:] else GAMES[::3], ids=str)
def test_a_record_that_misses_turns_stays_true(caller, folder, mode, rules):
    def change(do, **body):
        answer = caller.change(do, **body)
        assert answer.status_code == 200, answer.text

    for seed in SEEDS:
        follow(
            folder / "game.yaml",
            seed + 1000,
            mode,
            rules,
            enter=lambda line: change("enter", entry=line),
            catch_up=lambda table: change("table", **truthful(caller, table)),
            undo=lambda: change("undo"),
        )
