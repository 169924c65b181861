"""The server lets nobody else in. Every request here goes to a server of the test, on loopback."""

import shutil
import sys
from dataclasses import replace
from types import SimpleNamespace

import httpx
import pytest

import mazesolve
from bench.browser import serving
from mazesolve.session.seating import seated
from mazesolve_web import bodies, photos
from mazesolve_web import server as listening
from referee import DATA

GAME = DATA / "at-the-table.yaml"
ROUTES = [
    ("GET", ""),
    ("GET", "static/main.js"),
    ("GET", "api/status"),
    ("GET", "api/games"),
    ("POST", "api/games"),
    ("GET", "api/games/game.yaml"),
    ("POST", "api/games/game.yaml"),
    ("POST", "api/search/game.yaml"),
    ("POST", "api/files/game.yaml"),
    ("POST", "api/check"),
    ("POST", "api/check/game.yaml"),
    ("POST", "api/handicap"),
    ("POST", "api/scan"),
]


@pytest.fixture(autouse=True)
def game(folder):
    return shutil.copy(GAME, folder / "game.yaml")


@pytest.fixture(autouse=True)
def _no_default_route(monkeypatch):
    monkeypatch.setattr(listening, "routed_address", lambda: None)


def statuses(client, **options):
    return {client.request(*route, json={"do": "deal"}, **options).status_code for route in ROUTES}


def test_every_route_needs_the_token(caller, folder):
    assert statuses(caller) == {200, 201, 400}
    files = set(folder.iterdir())
    (cookie,) = caller.cookies
    caller.cookies.clear()

    assert statuses(caller) == {403}
    assert statuses(caller, params={"token": "wrong é"}) == {403}
    assert statuses(caller, headers={"Cookie": f"{cookie}=wrong"}) == {403}
    assert not caller.cookies
    assert set(folder.iterdir()) == files


@pytest.mark.parametrize(
    "header",
    [
        {"Host": "elsewhere.invalid"},
        {"Host": "127.0.0.1:1"},
        {"Origin": "http://elsewhere.invalid"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
    ids=str,
)
def test_a_wrong_host_or_origin_is_refused_despite_the_token(caller, header):
    assert statuses(caller, headers=header) == {403}


def test_scripts_can_neither_read_the_cookie_nor_come_from_elsewhere(server):
    headers = httpx.get(server.addresses[0], trust_env=False).headers
    assert "HttpOnly; SameSite=Strict" in headers["Set-Cookie"]
    assert "default-src 'none'; script-src 'self';" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]


def test_only_position_files_in_the_folder_can_be_read_or_written(caller, folder):
    outside = shutil.copy(GAME, folder.parent / "outside.yaml")
    (folder / "link.yaml").symlink_to(outside)
    (folder / "puzzle-attempts").symlink_to(folder.parent)
    (folder / "put-away").symlink_to(folder.parent)
    for name in (".hidden.yaml", "game.py"):
        shutil.copy(GAME, folder / name)
    version = caller.game()["version"]
    names = ["..%2Foutside.yaml", "..%5Coutside.yaml", str(outside), "link.yaml"]
    names += ["puzzle-attempts/outside.yaml", ".hidden.yaml", "game.py", "a%00.yaml", "a" * 999]
    names += ["put-away/outside.yaml", "put-away%2F..%2F..%2Foutside.yaml"]

    for name in names:
        assert caller.get(f"api/games/{name}").status_code == 404, name
        assert caller.change("enter", name, entry="b1:NES:a2", version=version).status_code == 404
        assert caller.ask("hint", name, version=version).status_code == 404
        assert caller.post(f"api/files/{name}", json={"label": "mine"}).status_code == 404
    for move in ({"put_away": True}, {"label": "../mine"}, {"label": ".hidden"}, {"label": " "}):
        assert caller.post("api/files/game.yaml", json=move).status_code == 400
    assert caller.get("static/..%2Froutes.py").status_code == 404
    for puzzle, status in ((str(outside), 404), ("first-steps", 400)):
        answer = caller.post("api/games", json={"do": "attempt", "puzzle": puzzle})
        assert answer.status_code == status

    assert [listed["name"] for listed in caller.get("api/games").json()["games"]] == ["game.yaml"]
    assert outside.read_bytes() == GAME.read_bytes()
    assert set(folder.parent.iterdir()) == {folder, outside}


def test_serving_one_file_hides_its_neighbours(game, folder, calling):
    shutil.copy(GAME, folder / "other.yaml")
    with serving(game) as server, calling(server.addresses[0]) as caller:
        assert caller.get("api/status").json()["first_game"] == "game.yaml"
        assert caller.get("api/games/other.yaml").status_code == 404


def test_bodies_and_budgets_have_limits(caller, monkeypatch):
    monkeypatch.setattr(photos, "MOST_BYTES", bodies.MOST_BYTES)
    body = b" " * (bodies.MOST_BYTES + 1)
    for route in ("games", "games/game.yaml", "search/game.yaml", "scan"):
        assert caller.post(f"api/{route}", content=body).status_code == 413
        assert caller.post(f"api/{route}", content=iter([body])).status_code == 413  # unannounced
    assert "nodes" in caller.ask("hint", nodes=bodies.MOST_NODES + 1).json()["error"]["message"]


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"\xff",
        b"[" * 10_000,
        b'{"do": "deal", "players": 9}',
        b'{"do": "deal", "cards": "lots"}',
        b'{"do": "deal", "bots": ["blue=module:function"]}',
        b'{"do": "deal", "bots": ["blue=exec:true"]}',
        b'{"do": "paste", "text": "board: 1"}',
        b'{"do": "build", "position": {"board": 1}}',
    ],
    ids=lambda body: str(body[:50]),
)
def test_a_bad_body_gets_a_message_and_writes_nothing(caller, folder, game, body):
    answer = caller.post("api/games", content=body)
    assert answer.status_code == 400
    assert answer.json()["error"]["message"]
    assert list(folder.iterdir()) == [game]


def all_that_is_sent(caller, game, hands, bots, shown_to=None, viewer=1):
    """Every answer about a game of which only the hands are chosen, without its version."""
    position = mazesolve.deal(seed=5, players=2, cards=2)
    hands = tuple(replace(old, cards=new) for old, new in zip(position.hands, hands, strict=True))
    game.write_text(
        mazesolve.dumps(seated(replace(position, hands=hands), bots, blind=True)), "utf-8"
    )
    if shown_to:
        caller.change("show", viewer=shown_to).raise_for_status()
    move = f"d1:{position.board.spare}:a1"
    answers = [caller.get("api/games"), caller.get(f"api/games/game.yaml?viewer={viewer}")]
    answers += [caller.ask("compare", move=move, viewer=viewer)]
    answers += [caller.ask("hint", viewer=viewer)]
    answers += [caller.ask("heatmap", kind=kind, viewer=viewer) for kind in ("safety", "threat")]
    answers += [caller.change("enter", entry="card blue owl", viewer=viewer)]
    answers += [caller.change("enter", entry=move, viewer=viewer)]
    assert answers[-1].status_code == 200
    answers += [caller.ask("review", viewer=viewer)]
    sent = [answer.json() | {"version": None} for answer in answers]
    sent[0]["games"][0]["changed"] = None
    return sent


def test_a_hidden_card_changes_nothing_that_is_sent(caller, game):
    def sent(*hands):
        return all_that_is_sent(caller, game, hands, ["blue=greedy"])

    usual = sent(("ring", "rat"), ("owl", "map"))
    assert sent(("ring", "bat"), ("keys", "moth")) == usual
    assert sent(("bat", "rat"), ("owl", "map")) != usual


def test_on_a_shared_screen_a_card_is_sent_only_when_its_player_asks(caller, game):
    def sent(shown_to, *hands):
        return all_that_is_sent(caller, game, hands, [], shown_to)

    usual = ("ring", "rat"), ("owl", "map")
    assert sent(None, *usual) == sent(None, ("bat", "rat"), ("keys", "moth"))
    assert sent(2, *usual) == sent(None, *usual)  # it was shown on another screen
    assert sent(1, *usual) == sent(1, ("ring", "bat"), ("keys", "moth"))
    assert sent(1, *usual)[1]["players"][0]["cards"][0]["relic"] == "ring"


def test_the_seed_of_a_deal_is_not_sent_while_it_would_give_the_cards_away(caller, folder):
    name = caller.start("deal", bots=["blue=greedy"], seed=987654)
    assert "987654" in (folder / name).read_text("utf-8")
    assert "987654" not in caller.get("api/games").text + str(caller.game(name))


@pytest.mark.skipif(sys.platform != "linux", reason="it needs a second loopback address")
def test_lan_adds_an_address_with_the_same_guards(folder, calling, monkeypatch):
    monkeypatch.setattr(listening, "lan_addresses", lambda: ["127.0.0.2"])
    with serving(folder) as server:
        assert [httpx.URL(address).host for address in server.addresses] == ["127.0.0.1"]
        with pytest.raises(httpx.ConnectError):
            httpx.get(server.addresses[0].replace("127.0.0.1", "127.0.0.2"), trust_env=False)
    with serving(folder, lan=True) as server, calling(server.addresses[1]) as caller:
        assert caller.base_url.host == "127.0.0.2"
        assert caller.game()["name"] == "game.yaml"
        assert statuses(caller, headers={"Host": "elsewhere.invalid"}) == {403}
        caller.cookies.clear()
        assert statuses(caller) == {403}


def test_lan_means_private_addresses_only(monkeypatch):
    found = ["127.0.0.1", "10.0.0.7", "1.2.3.4", "169.254.0.9", "192.168.1.5", ("::1", 0, 0)]
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip=ip) for ip in found])
    monkeypatch.setattr(listening.ifaddr, "get_adapters", lambda: [adapter])
    assert listening.lan_addresses() == ["192.168.1.5", "10.0.0.7"]  # nothing is sent to them
    monkeypatch.setattr(listening, "routed_address", lambda: "10.0.0.7")
    assert listening.lan_addresses() == ["10.0.0.7", "192.168.1.5"]  # the other may be a bridge
