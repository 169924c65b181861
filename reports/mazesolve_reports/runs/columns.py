"""Columns as a pandas DataFrame, or as a CSV file that no spreadsheet will run."""

from __future__ import annotations

import csv
import gzip
import io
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
            packed = gzip.GzipFile("", "wb", compresslevel=4, fileobj=file, mtime=0)
            stream = cast(IO[bytes], layers.enter_context(packed))
        has_header = False

        def add(columns: Columns) -> None:
            nonlocal has_header
            text = io.StringIO()
            writer = csv.writer(text, lineterminator="\n")
            if not has_header:
                writer.writerow(columns)
                has_header = True
            writer.writerows(zip(*map(_cells, columns.values()), strict=True))
            stream.write(text.getvalue().encode())

        yield add
        if not has_header:  # an earlier table is worth more than an empty one
            raise FileError("not written, since there are no rows", os.fspath(path))


def _cells(column: NDArray[Any]) -> list[Any]:
    cells: list[Any] = column.tolist()
    if column.dtype.kind == "f":
        return [f"{number:.10g}" if not np.isnan(number) else None for number in cells]
    if column.dtype.kind in "OU":
        safe = {text: _as_text(text) for text in set(cells)}
        return [safe[text] for text in cells]
    return cells


def _as_text(text: str) -> str:
    """A spreadsheet takes a cell that starts like a formula for one, unless a quote leads it."""
    shown = printable(text)
    return f"'{shown}" if shown.lstrip().startswith(("=", "+", "-", "@")) else shown
