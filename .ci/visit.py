"""Use an installed `mazesolve serve`, whose address is the argument, as the page would."""

import json
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

STATIC = Path(__file__).parents[1] / "web/mazesolve_web/static"
site, _, token = sys.argv[1].partition("?")


def fetch(path: str, body: object = None) -> bytes:
    data = None if body is None else json.dumps(body).encode()
    with build_opener(ProxyHandler({})).open(f"{site}{path}?{token}", data, timeout=300) as answer:
        return answer.read()


assert fetch("") == (STATIC / "index.html").read_bytes()
for file in STATIC.iterdir():
    assert fetch(f"static/{file.name}") == file.read_bytes(), file.name
assert "mazesolve[photo]" in json.loads(fetch("api/games"))["photo_advice"]

name = json.loads(fetch("api/games", {"do": "deal"}))["name"]
about = {"version": json.loads(fetch(f"api/games/{name}"))["version"], "viewer": 1}
fetch(f"api/games/{name}", about | {"do": "show"})
hint = json.loads(fetch(f"api/search/{name}", about | {"do": "hint", "nodes": 1000}))
move = hint["options"][0]["step"]["move"]
fetch(f"api/games/{name}", about | {"do": "enter", "entry": move})
assert move in Path(name).read_text(encoding="utf-8")
