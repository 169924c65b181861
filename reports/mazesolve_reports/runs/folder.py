"""The folder of a study: `manifest.json`, which says what it is, and a file for each chunk done."""

from __future__ import annotations

import json
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass
from functools import cache
from itertools import chain, filterfalse
from pathlib import Path
from typing import Any

import numpy as np

from mazesolve import __version__
from mazesolve.errors import FileError, quoted
from mazesolve.files import atomic
from mazesolve.files.locking import locked
from mazesolve_reports.runs.chunks import Arrays, Chunk, Progress
from mazesolve_reports.runs.fingerprint import Fingerprint, change_since, fingerprint
from mazesolve_reports.runs.settings import Settings
from mazesolve_reports.runs.workers import Pool, Workers

FORMAT = 1
CHUNK_FORMAT = 2  # a later one only adds arrays: 2 added the races
MANIFEST = "manifest.json"
CHUNKS = "chunks"

_KEYS = {
    "format": int,
    "version": str,
    "command": str,
    "settings": dict,
    "chunk_deals": int,
    "chunk_format": int,
    "fingerprint": dict,
}
_LATER_KEYS = {"chunk_format": 1, "fingerprint": {}}  # what it means when a manifest lacks them
_CHUNK_NAME = re.compile(r"(.+)_(0|[1-9][0-9]*)_([1-9][0-9]*)")
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError)


@dataclass(frozen=True)
class Folder:
    path: Path
    version: str
    settings: Mapping[str, Any]
    chunk_deals: int
    chunk_format: int  # of the chunks that the study began with
    fingerprint: Fingerprint

    @staticmethod
    def open(path: str | os.PathLike[str], command: str) -> Folder:
        """The folder of a study that `command` has begun."""
        manifest = _read_manifest(Path(path, MANIFEST))
        if manifest["command"] != command:
            raise _taken(path, f"holds a study by {quoted(manifest['command'])}, not by {command}")
        kept = ("version", "settings", "chunk_deals", "chunk_format", "fingerprint")
        return Folder(Path(path), **{key: manifest[key] for key in kept})

    @staticmethod
    def claim(
        path: str | os.PathLike[str],
        command: str,
        settings: Settings,
        *,
        chunk_deals: int,
        outputs: Iterable[str] = (),
    ) -> Folder:
        """Begin this study in `path`, or find it begun. `outputs` names the files it will write."""
        if not os.fspath(path):
            raise FileError("a study needs a folder", '""')
        with locked(Path(path, MANIFEST)):
            if not Path(path, MANIFEST).exists():
                _make_room(Path(path), outputs)
                manifest = {
                    "format": FORMAT,
                    "version": __version__,
                    "command": command,
                    "settings": settings.to_dict(),
                    "seeds": {"seed": settings.seed, "indexes": [0, settings.last_deal]},
                    "chunk_deals": chunk_deals,
                    "chunk_format": CHUNK_FORMAT,
                    "fingerprint": fingerprint(settings.bots),
                }
                # Not replacing, since the lock does not hold off another user or machine.
                text = json.dumps(manifest, indent=2) + "\n"
                atomic.write_text(Path(path, MANIFEST), text, replace=False)
        folder = Folder.open(path, command)
        with folder.parsing() as stored:
            # Read and written again, it has the usual value of each setting that came in later.
            begun, wanted = settings.from_dict(stored).to_dict(), settings.to_dict()
        if others := [key for key in wanted | begun if begun.get(key) != wanted.get(key)]:
            raise _taken(path, f"holds another study, which differs in {', '.join(others[:3])}")
        return folder

    @contextmanager
    def parsing(self) -> Iterator[Mapping[str, Any]]:
        """Gives the stored settings, and blames the manifest for what goes wrong in the block."""
        try:
            yield self.settings
        except (KeyError, TypeError, ValueError):
            raise FileError("its settings are damaged", str(self.path / MANIFEST)) from None

    def alone(self) -> AbstractContextManager[None]:
        """Keep other commands from writing here. If one is at it already, refuse at once."""
        return locked(self.path, wait=0)

    @contextmanager
    def filling(
        self, settings: Settings, pool: Pool, progress: Progress, total: int | None
    ) -> Iterator[Filler]:
        """For adding chunks, of `total` deals in all. No other command can write here meanwhile."""
        with self.alone(), ExitStack() as stack:
            saved = {chunk for chunk in self._listed() if _is_sound(self._file(chunk))}

            @cache
            def begin() -> tuple[Workers, Callable[[int], None]]:
                self._check_unchanged(settings)
                (self.path / CHUNKS).mkdir(exist_ok=True)
                done = sum(chunk.size for chunk in saved)
                workers = stack.enter_context(pool.open())
                return workers, stack.enter_context(progress(total, done=min(done, total or done)))

            yield Filler(self, saved, begin)

    def saved(self, variants: Iterable[str], deals: int) -> dict[str, list[Chunk]]:
        """The chunks that are done, in order, for each variant that has any."""
        found: dict[str, list[Chunk]] = {variant: [] for variant in variants}
        for chunk in sorted(self._listed()):
            size = min(self.chunk_deals, deals - chunk.first)
            if chunk.variant in found and chunk.first % self.chunk_deals == 0 < size == chunk.size:
                found[chunk.variant].append(chunk)
        if not any(found.values()):
            raise FileError("holds no finished part yet; run the study's command", str(self.path))
        return {variant: chunks for variant, chunks in found.items() if chunks}

    def write(self, chunk: Chunk, arrays: Arrays) -> None:
        with atomic.replacing(self._file(chunk)) as stream:
            np.savez_compressed(stream, allow_pickle=False, **arrays)

    def read(self, chunk: Chunk) -> Arrays:
        file = self._file(chunk)
        try:
            with file.open("rb") as stream, np.load(stream) as arrays:
                return dict(arrays)
        except (FileNotFoundError, *_DAMAGE):
            message = "is missing or damaged; run the study's command again to finish it"
            raise FileError(message, str(file)) from None

    def _check_unchanged(self, settings: Settings) -> None:
        if change := change_since(self.fingerprint, settings.bots):
            raise FileError(
                f"holds an unfinished study of release {quoted(self.version)}, and {change} "
                "since, so the rest would not match. Finish it with that release, or start again "
                "in another folder. Its finished parts still open in Python, with load_study or "
                "load_stats",
                str(self.path),
            )

    def _file(self, chunk: Chunk) -> Path:
        return self.path / CHUNKS / f"{chunk.variant}_{chunk.first}_{chunk.size}.npz"

    def _listed(self) -> Iterator[Chunk]:
        for file in self.path.glob(f"{CHUNKS}/*.npz"):
            if name := _CHUNK_NAME.fullmatch(file.stem):
                yield Chunk(name[1], int(name[2]), int(name[3]))


@dataclass(frozen=True)
class Filler:
    """Adds chunks to a folder. The workers start only when some chunk turns out to be missing."""

    folder: Folder
    saved: set[Chunk]
    begin: Callable[[], tuple[Workers, Callable[[int], None]]]  # the workers, and the progress

    def has(self, chunk: Chunk) -> bool:
        return chunk in self.saved

    def fill(self, chunks: Iterable[Chunk], work: Callable[[Chunk], Arrays]) -> None:
        """Do and save each of `chunks` that is missing or damaged."""
        missing = filterfalse(self.has, chunks)
        if (first := next(missing, None)) is None:
            return
        workers, advance = self.begin()
        for chunk, arrays in workers.results(work, chain([first], missing), in_order=False):
            self.folder.write(chunk, arrays)
            self.saved.add(chunk)
            advance(chunk.size)


def _is_sound(file: Path) -> bool:
    try:
        with zipfile.ZipFile(file) as archive:
            return archive.testzip() is None
    except (OSError, *_DAMAGE):
        return False


def _make_room(path: Path, outputs: Iterable[str]) -> None:
    if path.exists() and not path.is_dir():
        raise _taken(path, "is a file")
    for name in (CHUNKS, *outputs):
        if (path / name).exists():
            raise _taken(path, f"holds {name} but no {MANIFEST}")
    path.mkdir(parents=True, exist_ok=True)


def _read_manifest(file: Path) -> dict[str, Any]:
    try:
        manifest = json.loads(file.read_bytes())
    except OSError as error:
        raise FileError(f"cannot read it: {atomic.cause_of(error)}", str(file)) from None
    except (ValueError, RecursionError):
        manifest = None
    found: dict[str, Any] = _LATER_KEYS | (manifest if isinstance(manifest, dict) else {})
    if isinstance(found.get("format"), int) and found["format"] > FORMAT:
        message = (
            f"has format {found['format']}, and this release reads {FORMAT}; upgrade mazesolve"
        )
        raise FileError(message, str(file))
    has_keys = all(isinstance(found.get(key), kind) for key, kind in _KEYS.items())
    if not has_keys or found["chunk_deals"] < 1:
        raise FileError("is not the manifest of a study", str(file))
    return found


def _taken(path: str | os.PathLike[str], reason: str) -> FileError:
    return FileError(f"{reason}; choose another folder", os.fspath(path))
