"""The one way to declare a flag that writes a file, so that each has the guard and --force."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from mazesolve.files.outputs import Kind, check_output

Command = TypeVar("Command", bound=Callable[..., Any])

_FORCE = "mazesolve.force"


class OutputPath(click.Path):
    """A file to write. It is refused at once, before any work, if it is the user's own."""

    def __init__(self, kind: Kind) -> None:
        super().__init__(readable=False)
        self.kind = kind

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        path: Any = super().convert(value, param, ctx)
        if ctx is not None and not ctx.resilient_parsing:
            guard(path, self.kind)
        return path


def option(*names: str, kind: Kind, **settings: Any) -> Callable[[Command], Command]:
    """A `click.option` that names a file of `kind` to write. It brings --force along."""

    def declare(command: Command) -> Command:
        declared = getattr(command, "__click_params__", [])
        if not any("--force" in parameter.opts for parameter in declared):
            command = _force(command)
        return click.option(*names, type=OutputPath(kind), **settings)(command)

    return declare


def guard(path: str, kind: Kind) -> None:
    """Refuse `path` unless the command may replace it. A numbered picture is checked here too."""
    context = click.get_current_context(silent=True)
    if context is None or not context.meta.get(_FORCE):
        check_output(path, kind)


def _note_force(context: click.Context, _option: click.Parameter, is_forced: bool) -> None:
    context.meta[_FORCE] = is_forced


_force = click.option(
    "--force",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_note_force,
    help="Replace the output file even if it is not an earlier output of the same kind.",
)
