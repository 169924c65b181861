"""Answering each position of some files in turn, as text or as JSON lines."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

import click

from mazesolve import FileError, MazeError
from mazesolve.budget import Interrupted
from mazesolve_cli import console

if TYPE_CHECKING:
    from mazesolve.files.reading import Record


class Answer(Protocol):
    def to_dict(self) -> Mapping[str, Any]: ...


AnyAnswer = TypeVar("AnyAnswer", bound=Answer)


def print_json(data: Mapping[str, Any]) -> None:
    click.echo(json.dumps(data, allow_nan=False))


class Batch:
    """The good records of `files`. Each bad one is reported in its place, and sets the status."""

    def __init__(self, files: Iterable[str], as_json: bool) -> None:
        self._files = files
        self._as_json = as_json
        self._failed = False
        self._warned: set[str] = set()

    def __iter__(self) -> Iterator[Record]:
        from mazesolve.files.loading import read_records

        for file in self._files:
            yield from self.good_ones(read_records(file))

    def good_ones(self, records: Iterable[Record | FileError]) -> Iterator[Record]:
        for record in records:
            if isinstance(record, FileError):
                self.reject(record)
                continue
            for warning in record.warnings:
                self._warn_once(warning, record.file)
            yield record

    def _warn_once(self, warning: str, file: str) -> None:
        """A file of many deals with a designer's own mix would repeat it for each."""
        cause = file + warning.removeprefix(file).partition(": ")[2]
        if cause not in self._warned:
            self._warned.add(cause)
            console.warn(warning)

    def reject(self, error: FileError) -> None:
        self._failed = True
        if self._as_json:
            print_json(
                {"error": {"file": error.file, "line": error.line, "message": error.message}}
            )
        console.error(str(error))

    def finish(self) -> None:
        if self._failed:
            raise click.exceptions.Exit(console.BAD_INPUT)


def answer_each(
    files: Iterable[str],
    as_json: bool,
    answer: Callable[[Record], AnyAnswer],
    describe: Callable[[AnyAnswer], str],
) -> None:
    """Print `answer` for each position. After Ctrl-C, print what that search had, and stop."""
    printed_any = False

    def report(result: AnyAnswer) -> None:
        nonlocal printed_any
        if as_json:
            print_json(result.to_dict())
        else:
            console.say("\n" * printed_any + describe(result))
        printed_any = True

    batch = Batch(files, as_json)
    for record in batch:
        try:
            report(answer(record))
        except Interrupted as stop:
            report(stop.result)
            raise
        except FileError as error:
            batch.reject(error)
        except MazeError as error:
            batch.reject(FileError(str(error), record.file, record.line))
    batch.finish()
