"""mazesolve play"""

from __future__ import annotations

from functools import partial
from typing import Any

import click
from click.core import ParameterSource

from mazesolve_cli import console, options

_NEED_DEAL = ("players", "teams", "seed", "cards", "mix", "layout", "rules", "force")
_NEED_PROMPT = (
    "deal",
    "bots",
    "blind",
    "levels",
    "brief",
    "hint_steps",
    "tutor",
    "nodes",
    "seconds",
)
_EXAMPLES = """\b
Examples:
  mazesolve play game.yaml
  mazesolve play new.yaml --deal --bot blue
  mazesolve play first-steps
  mazesolve play game.yaml b1:NE:c3 "card red dragon a6" --save"""


@click.command(epilog=_EXAMPLES)
@click.argument("file", type=options.PATH)
@click.argument("moves", metavar="[MOVE]...", nargs=-1)
@click.option("--save", is_flag=True, help="Add the MOVEs to FILE.")
@click.option(
    "--open", "open_cards", is_flag=True, help="With MOVEs, print every card of a blind game."
)
@options.as_json
@click.option(
    "--bot",
    "bots",
    multiple=True,
    metavar="PLAYER[=BOT]",
    help="Let a bot play this seat: best (the default), level1 to level8, planner, greedy, casual "
    "or random. PLAYER=human gives the seat back to a person.",
)
@click.option("--blind", is_flag=True, help="Show and use only the cards that a player may see.")
@options.levels
@click.option("--brief", is_flag=True, help='Draw the board only on "show" and "try".')
@click.option("--hint-steps", is_flag=True, help='Make "hint" go in steps, as "nudge" does.')
@click.option("--tutor", is_flag=True, help='Ask "Are you sure?" before a mistake is saved.')
@options.nodes
@options.seconds
@click.option("--deal", is_flag=True, help="Deal a new game into FILE, with the options below.")
@click.option(
    "--players",
    type=click.IntRange(1, 4),
    metavar="N",
    help="How many players; by default 1, or with --bot as few as are needed.",
)
@options.teams
@click.option(
    "--seed", type=options.SEED, metavar="S", help="The seed of the deal; by default a random one."
)
@options.cards
@options.mix
@options.layout
@options.rules
@options.replace_file
def command(
    file: str,
    moves: tuple[str, ...],
    save: bool,
    open_cards: bool,
    as_json: bool,
    bots: tuple[str, ...],
    blind: bool,
    levels: dict[str, int | str],
    brief: bool,
    hint_steps: bool,
    tutor: bool,
    nodes: int | None,
    seconds: float | None,
    deal: bool,
    force: bool,
    **dealing: Any,
) -> None:
    """Follow a real game, or play a bot or a puzzle. Every turn is saved to FILE.

    FILE can also be a name from "mazesolve puzzle list", or a file of several puzzles. Those are
    never changed. --nodes limits the hints and the bots, and --seconds only the hints.

    With MOVEs, with --json, or with - for FILE, there is no prompt. The moves are checked, and the
    new file is printed.
    """
    if not deal:
        _refuse(_NEED_DEAL, "needs --deal")
    if moves or as_json or file == "-":
        from mazesolve_cli.prompts.checking import check_moves

        _refuse(_NEED_PROMPT, "is for the prompt, and does not go with MOVEs, --json or -")
        check_moves(file, moves, save=save, open_cards=open_cards, as_json=as_json)
        return
    _refuse(("open_cards",), "goes with MOVEs, and not with the prompt")

    from mazesolve.files.loading import read_records
    from mazesolve.files.puzzles import series_in
    from mazesolve.session.game_file import dealt_game, may_rewrite, saved_game
    from mazesolve.session.session import Session
    from mazesolve_cli.prompts.play import PlayPrompt
    from mazesolve_cli.prompts.puzzle_series import play_series

    manner = {"brief": brief, "hint_steps": hint_steps, "tutor": tutor}
    session_of = partial(Session, nodes=nodes, seconds=seconds, levels=levels)
    if not deal and may_rewrite(file) and (series := series_in(read_records(file))):
        _refuse(("bots", "blind"), "does not go with puzzles")
        play_series(series, session_of, **manner)
        return
    if deal:
        game_file = dealt_game(file, bots, dealing, levels=levels, replace=force)
    else:
        game_file = saved_game(file, bots, blind=blind)
        for warning in game_file.warnings:
            console.warn(warning)
    PlayPrompt(session_of(game_file), **manner).run()


def _refuse(names: tuple[str, ...], reason: str) -> None:
    context = click.get_current_context()
    for parameter in context.command.params:
        is_given = context.get_parameter_source(parameter.name or "") is ParameterSource.COMMANDLINE
        if parameter.name in names and is_given:
            raise click.UsageError(f"{parameter.opts[0]} {reason}")
