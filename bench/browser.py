"""A server and a real Chromium on loopback, for the page's benchmark, its tests and its picture."""

import os
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, sync_playwright

from mazesolve_web.server import Server

SIZES: dict[str, dict[str, Any]] = {
    "phone": {"viewport": {"width": 375, "height": 560}, "has_touch": True, "is_mobile": True},
    "desktop": {"viewport": {"width": 1280, "height": 800}},
}
_NAMES = ("chromium", "chromium-browser", "google-chrome")
_ONLY_LOOPBACK = ("--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")


@contextmanager
def serving(path: Path, **options: Any) -> Iterator[Server]:
    server = Server(str(path), **options)
    thread = threading.Thread(target=server.run)
    thread.start()
    try:
        yield server
    finally:
        server.stop()
        thread.join()


@contextmanager
def chromium() -> Iterator[Browser]:
    """The one named by CHROMIUM, or else one on the PATH, or else Playwright's own."""
    program = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=_ONLY_LOOPBACK)
