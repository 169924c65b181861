from contextlib import contextmanager
from functools import cache

import httpx
import pytest
from msgspec.structs import replace

from bench.browser import SIZES, chromium, serving
from mazesolve_web import bodies, routes
from mazesolve_web.answers import answer
from visitor import Visitor, window


class Caller(httpx.Client):
    """What the page sends, without the page."""

    def __init__(self, address):
        super().__init__(base_url=address.partition("?")[0], trust_env=False, timeout=300)
        self.get(address).raise_for_status()

    def game(self, name="game.yaml", **query):
        return self.get(f"api/games/{name}", params=query).raise_for_status().json()

    def change(self, do, name="game.yaml", route="games", key=None, **body):
        version = body.pop("version", None) or self.game(name)["version"]
        body = {"do": do, "version": version, **body}
        return self.post(f"api/{route}/{name}", json=body, headers={"Idempotency-Key": key or ""})

    def ask(self, do, name="game.yaml", **body):
        return self.change(do, name, "search", **{"nodes": 2000} | body)

    def start(self, do, **body):
        return self.post("api/games", json={"do": do, **body}).raise_for_status().json()["name"]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "games").mkdir()
    return tmp_path / "games"


@pytest.fixture
def server(folder):
    with serving(folder) as running:
        yield running


@pytest.fixture
def calling():
    @contextmanager
    def call(address):
        caller = Caller(address)
        yield caller
        caller.close()

    return call


@pytest.fixture
def caller(server, calling):
    with calling(server.addresses[0]) as client:
        yield client


@pytest.fixture(scope="module")  # Playwright holds this thread's event loop, which others need
def window_of():
    """Light on the phone, and dark on the desktop."""
    schemes = {"phone": "light", "desktop": "dark"}
    with chromium() as browser:
        yield cache(lambda size: window(browser, size, color_scheme=schemes[size]))


@pytest.fixture(params=SIZES)
def size(request):
    return request.param


@pytest.fixture
def visitor(server, window_of, size, monkeypatch):
    """Any error in the console fails the test.

    An attempt to load something from outside is such an error, since the server forbids it.
    """

    def quick_answer(question, viewer):
        is_hint = isinstance(question, bodies.Hint)
        return answer(replace(question, nodes=2000) if is_hint else question, viewer)

    monkeypatch.setattr(routes, "answer", quick_answer)
    person = Visitor(window_of(size), size)
    person.page.goto(server.addresses[0])
    person.sees("Your games")
    yield person
    is_too_wide = person.is_too_wide()
    person.page.evaluate("location.pathname === '/' && localStorage.clear()")  # a port may recur
    for tab in person.context.pages[1:]:
        tab.close()
    assert person.faults == []
    assert not is_too_wide
