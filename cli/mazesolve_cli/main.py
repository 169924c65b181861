"""The command group, and how each kind of failure ends a run."""

import atexit
import gc
import os
import sys
from importlib import import_module
from typing import Any

import click

from mazesolve import MazeError, __version__
from mazesolve.errors import quoted, suggestion
from mazesolve_cli import console
from mazesolve_cli.first_run import watch_compiling

# What --help lists. Each command is `command` in the module of its name, loaded only to run it.
SECTIONS = {
    "Solve": {
        "best-move": ("Find the best move, and say why", "position.yaml"),
        "par": ("Prove the fewest slides of a solitaire deal", "deal.yaml"),
        "heatmap": ("Map what a pawn can reach", "position.yaml --out map.png"),
        "show": ("Draw a position", "position.yaml"),
    },
    "Play": {
        "serve": ("Open the page in your browser", "games/"),
        "enter": ("Type in a real board", "game.yaml"),
        "scan": ("Read a board from a photo", "table.jpg"),
        "play": ("Follow a real game, or play a bot or a puzzle", "game.yaml"),
        "review": ("See where a game went wrong, and why", "game.yaml"),
        "puzzle": ("List, make, check and print puzzles", "list"),
        "handicap": ("Find hands that are fair to unequal players", "level2,level5"),
        "deal": ("Print random deals", "--players 2 --seed 7"),
    },
    "Study": {
        "match": ("Play bots against each other", "--bots planner,greedy --games 200"),
        "stats": ("Measure many deals, and summarise them", "--deals 10000"),
        "balance": ("Test whether a game is fair, or a change to it", "--out study"),
        "tune": (
            "Find the settings that give the game you want",
            "--goal 4p_level4_slides=60 --vary mix --out short",
        ),
    },
}
COMMANDS = [name for section in SECTIONS.values() for name in section]


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = import_module(f"mazesolve_cli.commands.{cmd_name.replace('-', '_')}")
        command: click.Command = module.command
        return command

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        if args[0] not in COMMANDS and not ctx.resilient_parsing:
            ctx.fail(f"no command {quoted(args[0])}{suggestion(args[0], COMMANDS)}")
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, commands in SECTIONS.items():
            with formatter.section(title):
                for name, (summary, example) in commands.items():
                    formatter.write(f"  {name:11}{summary}\n")
                    formatter.write(f"  {'':11}  mazesolve {name} {example}\n")

    def invoke(self, ctx: click.Context) -> Any:
        try:
            result = super().invoke(ctx)
            sys.stdout.flush()  # so that a full disk is reported here, not at exit
        except MazeError as error:
            console.error(str(error))
            ctx.exit(console.BAD_INPUT)
        except KeyboardInterrupt:
            console.note("Interrupted.")
            ctx.exit(console.INTERRUPTED)
        except BrokenPipeError:
            raise  # the reader has all that it wants; click ends quietly
        except OSError as error:
            console.error(f"{error.filename or 'cannot write'}: {error.strerror or error}")
            ctx.exit(console.BAD_INPUT)
        return result


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="mazesolve")
def cli() -> None:
    """Solve and study the sliding-tile board game Labyrinth (Maze Puzzle).

    To start in the browser, run "mazesolve serve". To learn more about a command, run
    "mazesolve COMMAND --help".
    """


def run() -> None:
    """The entry point of the `mazesolve` program."""
    console.replace_closed_streams()
    os.environ.pop("MPLBACKEND", None)  # pictures go to files, whatever a calling notebook says
    _start_and_end_quickly()
    watch_compiling()
    console.tolerate_any_text()
    try:
        cli(prog_name="mazesolve")
    finally:
        _drop_unwritable_output()


def _start_and_end_quickly() -> None:
    """Importing Numba makes many objects that live to the end, so collecting them wastes time."""
    gc.set_threshold(500_000)
    atexit.register(gc.freeze)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads would use the CPU


def _drop_unwritable_output() -> None:
    """Python flushes once more at exit, and would report the same failure as a traceback."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
