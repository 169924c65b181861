"""After a row's number, a dot may be its full stop or a fixed tile that is left out."""

import pytest

from mazesolve import deal, dumps, loads


@pytest.mark.parametrize("lead", ["{}", "{}. ", "{} "])
def test_a_dot_is_a_tile_only_if_the_row_needs_it(lead):
    position = deal()
    above, _, rest = dumps(position).partition("board: |\n")
    lines = rest.splitlines()
    for number, line in enumerate(lines[:7], start=1):
        tiles = line.split()
        if number % 2:
            tiles[0] = "."
        lines[number - 1] = f"  {lead.format(number)}{' '.join(tiles)}"
    assert loads(f"{above}board: |\n" + "\n".join(lines)) == position
