"""The routes. Every change is saved to its file before it is answered."""

from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Route

from mazesolve.errors import MazeError
from mazesolve.files.atomic import cause_of
from mazesolve.files.locking import locked
from mazesolve.game.entries import Move
from mazesolve.session.session import Event, Played
from mazesolve_web import bodies, changes, photos, puzzle_lists, scenes
from mazesolve_web.answers import answer, fair_hands
from mazesolve_web.folder import Folder
from mazesolve_web.guards import body_of
from mazesolve_web.lobby import USUALLY_LISTED, lobby
from mazesolve_web.once import Requests, id_of
from mazesolve_web.open_games import OpenGame, OpenGames
from mazesolve_web.refusals import NotFoundError, response_to
from mazesolve_web.reviewing import review_of
from mazesolve_web.scenes import Json
from mazesolve_web.searcher import Result, Searcher
from mazesolve_web.state import state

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
        self._open, self._requests = OpenGames(folder), Requests()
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
            Route("/api/files/{name:path}", self._move_file, methods=["POST"]),
            Route("/api/check", self._check_draft, methods=["POST"]),
            Route("/api/check/{name:path}", self._check_table, methods=["POST"]),
            Route("/api/handicap", self._handicap, methods=["POST"]),
            Route("/api/daily", self._daily, methods=["POST"]),
            Route("/api/practice", self._practice),
            Route("/api/practice/{name:path}", self._practise, methods=["POST"]),
            Route("/api/scan", self._scan, methods=["POST"]),
            Route("/api/search/{name:path}", self._search, methods=["POST"]),
        ]
        refused = (MazeError, OSError, HTTPException, ClientDisconnect)
        return Starlette(
            routes=routes,
            middleware=[Middleware(self._requests.watching)],
            exception_handlers=dict.fromkeys(refused, self._refuse),
        )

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
        name = request.query_params.get("game")
        status = {
            "version": self._open.version_of(name) if name else None,
            "working": self._requests.is_running(request.query_params.get("request", "")),
            "first_game": self._folder.first_game,
            "compiled": self._searcher.compiled,
            "compiling": self._searcher.is_compiling,
        }
        return JSONResponse(status)

    def _games(self, request: Request) -> Response:
        count, put_away = _number(request, "count"), "put_away" in request.query_params
        count = USUALLY_LISTED if count is None else count
        return JSONResponse(lobby(self._folder, count, put_away=put_away))

    async def _start(self, request: Request) -> Response:
        wish = await bodies.read(request, bodies.NewGame)
        name = await self._once(request, partial(changes.start_game, wish, self._folder))
        return JSONResponse({"name": name}, 201)

    async def _move_file(self, request: Request) -> Response:
        to: bodies.MoveFile = await bodies.read(request, bodies.MoveFile)
        move = partial(self._folder.move, request.path_params["name"], to.label, to.put_away)
        return JSONResponse({"name": await self._once(request, move)})

    def _game(self, request: Request) -> Response:
        game = self._open.read(request.path_params["name"])
        return JSONResponse(state(game, _number(request, "viewer")))

    async def _change(self, request: Request) -> Response:
        change: bodies.Change = await bodies.read(request, bodies.Change)
        name, request_id = request.path_params["name"], id_of(request.scope)
        act: Callable[[OpenGame], list[Event]] = partial(changes.carry_out, change)
        if isinstance(change, bodies.Bot) and not self._requests.is_done(request_id):
            move = await self._searched(request, change.version, changes.bots_move)
            act = partial(OpenGame.move_bot, move=move)
        return JSONResponse(await run_in_threadpool(self._save, name, request_id, change, act))

    def _save(
        self,
        name: str,
        request_id: str,
        change: bodies.Change,
        act: Callable[[OpenGame], list[Event]],
    ) -> Json:
        """A request that was carried out before gets the game as it is now."""
        events: list[Event] = []
        with locked(self._folder.read(name).path), self._open.holding(name) as game:

            def carry_out() -> None:
                game.check_version(change.version)
                events.extend(act(game))

            self._requests.once(request_id, carry_out)
            now = game.snapshot()
        steps = [
            scenes.step(event.before, event.entry, now.viewer(change.viewer).sight)
            for event in events
            if isinstance(event, Played) and isinstance(event.entry, Move)
        ]
        return state(now, change.viewer) | {"steps": steps}

    async def _check_draft(self, request: Request) -> Response:
        draft = await bodies.read(request, bodies.Draft)
        return JSONResponse(await run_in_threadpool(changes.check_draft, draft))

    async def _check_table(self, request: Request) -> Response:
        table: bodies.Table = await bodies.read(request, bodies.Table)
        game = await run_in_threadpool(self._current, request.path_params["name"], table.version)
        return JSONResponse(changes.check_table(table, game))

    async def _handicap(self, request: Request) -> Response:
        wish = await bodies.read(request, bodies.Handicap)
        return JSONResponse(await self._searcher.run(partial(fair_hands, wish), request))

    async def _search(self, request: Request) -> Response:
        question: bodies.Question = await bodies.read(request, bodies.Question)

        def search(game: OpenGame) -> Json:
            return answer(question, game.viewer(question.viewer))

        return JSONResponse(await self._searched(request, question.version, search))

    async def _daily(self, request: Request) -> Response:
        make = partial(puzzle_lists.open_daily, self._folder, date.today())
        return JSONResponse({"name": await self._searcher.run(make, request)})

    def _practice(self, request: Request) -> Response:
        return JSONResponse(puzzle_lists.practice_list(self._folder, date.today()))

    async def _practise(self, request: Request) -> Response:
        question: bodies.Review = await bodies.read(request, bodies.Review)

        def add(game: OpenGame) -> str:
            review = review_of(game.viewer(question.viewer), question.nodes)
            return puzzle_lists.add_to_practice(self._folder, review, request.path_params["name"])

        return JSONResponse({"name": await self._searched(request, question.version, add)})

    async def _scan(self, request: Request) -> Response:
        picture = await body_of(request, photos.MOST_BYTES)
        corners = request.query_params.get("corners")
        return JSONResponse(await run_in_threadpool(photos.read_photo, picture, corners))

    async def _once(self, request: Request, act: Callable[[], Result]) -> Result:
        return await run_in_threadpool(self._requests.once, id_of(request.scope), act)

    async def _searched(
        self, request: Request, version: str, search: Callable[[OpenGame], Result]
    ) -> Result:
        name = request.path_params["name"]
        game = await run_in_threadpool(self._current, name, version)
        return await self._searcher.run(
            partial(search, game), request, lambda: self._open.version_of(name) == version
        )

    def _current(self, name: str, version: str) -> OpenGame:
        game = self._open.read(name)
        game.check_version(version)
        return game


def _number(request: Request, key: str) -> int | None:
    text = request.query_params.get(key, "")
    return int(text) if text.isdecimal() and len(text) < 20 else None
