"""The routes. The server remembers no game: each request starts from the file, and saves to it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Route

from mazesolve.errors import MazeError
from mazesolve.files.atomic import cause_of
from mazesolve.files.locking import locked
from mazesolve.game.entries import Move
from mazesolve.puzzles.attempt import Status
from mazesolve.session.session import Event, NotSaved, Played, Session
from mazesolve_web import bodies, changes, photos, scenes
from mazesolve_web.answers import answer
from mazesolve_web.folder import Folder, Stored
from mazesolve_web.guards import body_of
from mazesolve_web.lobby import lobby
from mazesolve_web.refusals import ChangedError, NotFoundError, response_to
from mazesolve_web.scenes import Json
from mazesolve_web.searcher import Result, Searcher
from mazesolve_web.state import Viewer, state

_STATIC = Path(__file__).with_name("static")
# Stated here because Windows takes them from its registry, which may be wrong.
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


class Routes:
    def __init__(self, folder: Folder, searcher: Searcher) -> None:
        self._folder, self._searcher = folder, searcher
        self._static = {p.name: p for p in _STATIC.iterdir() if p.suffix in _MEDIA_TYPES}

    def application(self) -> Starlette:
        routes = [
            Route("/", self._page),
            Route("/static/{file}", self._page),
            Route("/api/status", self._status),
            Route("/api/games", self._games),
            Route("/api/games", self._start, methods=["POST"]),
            Route("/api/games/{name:path}", self._game),
            Route("/api/games/{name:path}", self._change, methods=["POST"]),
            Route("/api/scan", self._scan, methods=["POST"]),
            Route("/api/search/{name:path}", self._search, methods=["POST"]),
        ]
        refused = (MazeError, OSError, HTTPException, ClientDisconnect)
        return Starlette(routes=routes, exception_handlers=dict.fromkeys(refused, self._refuse))

    def _refuse(self, request: Request, error: Exception) -> Response:
        if isinstance(error, HTTPException):
            return JSONResponse({"error": {"message": error.detail}}, error.status_code)
        if isinstance(error, OSError):
            error = MazeError(f"cannot use the folder: {cause_of(error)}")
        return response_to(error)

    def _page(self, request: Request) -> Response:
        path = self._static.get(request.path_params.get("file", "index.html"))
        if path is None:
            raise NotFoundError("the page has no such file")
        return FileResponse(path, media_type=_MEDIA_TYPES[path.suffix])

    def _status(self, request: Request) -> Response:
        status = {
            "version": self._version_of(request.query_params.get("game", "")),
            "first_game": self._folder.first_game,
            "compiled": self._searcher.compiled,
            "compiling": self._searcher.is_compiling,
        }
        return JSONResponse(status)

    def _games(self, request: Request) -> Response:
        return JSONResponse(lobby(self._folder))

    async def _start(self, request: Request) -> Response:
        wish = await bodies.read(request, bodies.NewGame)
        name = await run_in_threadpool(changes.start_game, wish, self._folder)
        return JSONResponse({"name": name}, 201)

    def _game(self, request: Request) -> Response:
        stored = self._folder.read(request.path_params["name"])
        session = Session(stored.open())
        seat = {str(seat): seat for seat in range(4)}.get(request.query_params.get("viewer", ""))
        return JSONResponse(state(stored, session, Viewer(session, seat)))

    async def _change(self, request: Request) -> Response:
        change: bodies.Change = await bodies.read(request, bodies.Change)
        if isinstance(change, bodies.Bot):
            move = await self._searched(request, change.version, changes.bots_move)
            act: Callable[[Session], list[Event]] = partial(Session.enter, entry=move)
        else:
            act = partial(changes.carry_out, change)
        name = request.path_params["name"]
        return JSONResponse(await run_in_threadpool(self._save, name, change, act))

    def _save(
        self, name: str, change: bodies.Change, act: Callable[[Session], list[Event]]
    ) -> Json:
        with locked(self._folder.read(name).path):
            stored = self._current(name, change.version)
            session = Session(stored.open())
            if (verdict := session.game.verdict) and verdict.state is Status.SOLVED:
                self._folder.mark_solved(stored)  # before the solution is taken back
            events = act(session)
            stored = self._folder.read(name)
        for event in events:
            if isinstance(event, NotSaved):
                raise MazeError(f"that was not carried out, as it cannot be saved: {event.error}")
        viewer = Viewer(session, change.viewer)
        steps = [
            scenes.step(event.before, event.entry, viewer.sight)
            for event in events
            if isinstance(event, Played) and isinstance(event.entry, Move)
        ]
        return state(stored, session, viewer) | {"steps": steps}

    async def _search(self, request: Request) -> Response:
        question: bodies.Question = await bodies.read(request, bodies.Question)
        return JSONResponse(
            await self._searched(request, question.version, partial(answer, question))
        )

    async def _scan(self, request: Request) -> Response:
        picture = await body_of(request, photos.MOST_BYTES)
        corners = request.query_params.get("corners")
        return JSONResponse(await run_in_threadpool(photos.read_photo, picture, corners))

    async def _searched(
        self, request: Request, version: str, search: Callable[[Session], Result]
    ) -> Result:
        name = request.path_params["name"]
        return await self._searcher.run(
            lambda: search(Session(self._current(name, version).open())),
            request,
            lambda: self._version_of(name) == version,
        )

    def _current(self, name: str, version: str) -> Stored:
        stored = self._folder.read(name)
        if stored.version != version:
            raise ChangedError
        return stored

    def _version_of(self, name: str) -> str | None:
        with suppress(MazeError):
            return self._folder.read(name).version
        return None
