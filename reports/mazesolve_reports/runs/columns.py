"""Columns as a pandas DataFrame, or as a CSV file that no spreadsheet will run."""

from __future__ import annotations

import gzip
import math
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import IO, TYPE_CHECKING, Any, cast

import numpy as np
from numpy.typing import NDArray

from mazesolve.errors import FileError, printable
from mazesolve.files import atomic

if TYPE_CHECKING:
    import pandas as pd

# Columns of one length. What is not known is masked, or NaN, and is written as an empty cell.
Columns = Mapping[str, NDArray[Any]]

GZIP_LEVEL = 2  # a higher one takes far longer, and saves little


def data_frame(parts: Iterable[Columns]) -> pd.DataFrame:
    import pandas as pd  # slow to import, and the command `stats` does without it

    def series(column: NDArray[Any]) -> Any:
        if isinstance(column, np.ma.MaskedArray):
            return pd.arrays.IntegerArray(column.data.astype(np.int64), np.ma.getmaskarray(column))
        return column.astype(np.int64) if column.dtype.kind == "i" else column

    frames = [pd.DataFrame({name: series(part[name]) for name in part}) for part in parts]
    return pd.concat(frames, ignore_index=True) if frames else pd.DataFrame()


@contextmanager
def csv_file(path: str | os.PathLike[str]) -> Iterator[Callable[[Columns], None]]:
    """Gives a function that adds rows. A name that ends in .gz is compressed."""
    with atomic.replacing(path) as file, ExitStack() as layers:
        stream: IO[bytes] = file
        if os.fspath(path).endswith(".gz"):
            packed = gzip.GzipFile("", "wb", compresslevel=GZIP_LEVEL, fileobj=file, mtime=0)
            stream = cast(IO[bytes], layers.enter_context(packed))
        has_header = False

        def add(columns: Columns) -> None:
            nonlocal has_header
            stream.write(csv_lines(columns, with_header=not has_header))
            has_header = True

        yield add
        if not has_header:  # an earlier table is worth more than an empty one
            raise FileError("not written, since there are no rows", os.fspath(path))


def csv_lines(columns: Columns, *, with_header: bool) -> bytes:
    lines = map(",".join, zip(*map(_cells, columns.values()), strict=True))
    header = [",".join(map(_as_text, columns))] * with_header
    return "\n".join([*header, *lines, ""]).encode()


def write_table(path: str | os.PathLike[str], table: pd.DataFrame) -> None:
    with csv_file(path) as add:
        add({column: table[column].to_numpy() for column in table.columns})


def _cells(column: NDArray[Any]) -> list[str]:
    """Most columns have few distinct values, so each of those is written out only once."""
    values = np.ma.getdata(column)
    if (
        values.dtype.kind in "bi"
        and len(values)
        and int(values.max()) - int(values.min()) < len(values)
    ):
        least, is_bool = int(values.min()), values.dtype.kind == "b"
        span = range(least, int(values.max()) + 1)
        texts = np.array([*map(str, map(bool, span) if is_bool else span), ""], object)
        places = np.where(np.ma.getmaskarray(column), -1, values.astype(np.int64) - least)
        cells: list[str] = texts[places].tolist()
        return cells
    listed = column.tolist()
    if values.dtype.kind == "f":
        return ["" if math.isnan(number) else f"{number:.10g}" for number in listed]
    return list(map({value: _cell(value) for value in set(listed)}.__getitem__, listed))


def _cell(value: object) -> str:
    return _as_text(value) if isinstance(value, str) else "" if value is None else str(value)


def _as_text(text: str) -> str:
    """A spreadsheet takes a cell that starts like a formula for one, unless a quote leads it."""
    shown = printable(text)
    shown = f"'{shown}" if shown.lstrip().startswith(("=", "+", "-", "@")) else shown
    return '"' + shown.replace('"', '""') + '"' if "," in shown or '"' in shown else shown
