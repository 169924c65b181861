"""Where the server listens, and its life from the first request to Ctrl-C."""

import secrets
import socket
from contextlib import suppress
from ipaddress import ip_address

import ifaddr
import uvicorn

from mazesolve import best_move, deal
from mazesolve.errors import MazeError
from mazesolve.files.atomic import cause_of
from mazesolve_web.folder import Folder
from mazesolve_web.guards import Guard
from mazesolve_web.puzzle_lists import to_play
from mazesolve_web.routes import Routes
from mazesolve_web.searcher import Searcher

LOOPBACK = "127.0.0.1"
_NOWHERE = ("192.0.2.1", 9)  # reserved for examples, so only the default route leads there


def lan_addresses() -> list[str]:
    """This machine's private IPv4 addresses. That of the default route comes first."""
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    addresses = {ip_address(text) for text in found if isinstance(text, str)}
    private = (a for a in addresses if a.is_private and not (a.is_loopback or a.is_link_local))
    routed = routed_address()
    # Without a default route, those that home routers hand out are the best guess.
    return sorted(map(str, private), key=lambda a: (a != routed, not a.startswith("192.168."), a))


def routed_address() -> str | None:
    """Where this machine would send from. Connecting a datagram socket sends nothing."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(_NOWHERE)
        return str(probe.getsockname()[0])
    return None


class Server:
    """It listens from the moment that it is made, so its addresses can be opened at once."""

    def __init__(self, path: str, *, port: int = 0, lan: bool = False) -> None:
        folder, token = Folder(path), secrets.token_urlsafe(24)
        folder.first_game = folder.first_game and to_play(folder, folder.first_game)
        hosts = [LOOPBACK, *(lan_addresses() if lan else ())]
        if lan and len(hosts) == 1:
            raise MazeError("this machine is on no local network, so leave out --lan")
        self._sockets = _listen(hosts, port)
        port = self._sockets[0].getsockname()[1]
        self.addresses = [f"http://{host}:{port}/?token={token}" for host in hosts]
        self._searcher = Searcher()
        application = Routes(folder, self._searcher).application()
        config = uvicorn.Config(
            Guard(application, token=token, hosts=["localhost", *hosts], port=port),
            log_config=None,
            access_log=False,
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=1,
        )
        self._uvicorn = uvicorn.Server(config)
        self._searcher.is_stopping = lambda: self._uvicorn.should_exit

    def run(self) -> None:
        self._searcher.start()
        # Warm up, so that the first hint is quick and compiling overlaps with entering a board.
        self._searcher.submit(lambda: best_move(deal(players=2), blind=True, nodes=1000))
        try:
            self._uvicorn.run(self._sockets)
        finally:
            self._searcher.finish()

    def stop(self) -> None:
        """End `run`, from another thread."""
        self._uvicorn.should_exit = True


def _listen(hosts: list[str], port: int) -> list[socket.socket]:
    sockets: list[socket.socket] = []
    for host in hosts:
        try:
            sockets.append(socket.create_server((host, port)))
        except OSError as error:
            for listener in sockets:
                listener.close()
            cause = cause_of(error).partition(" (while")[0]
            raise MazeError(
                f"cannot listen on {host}:{port}: {cause}; try another --port"
            ) from None
        # Without it, the body of an answer waits 40 ms behind its headers.
        sockets[-1].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        port = sockets[0].getsockname()[1]
    return sockets
