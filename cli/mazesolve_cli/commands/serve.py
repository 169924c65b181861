"""mazesolve serve"""

import sys
from contextlib import suppress

import click

from mazesolve_cli import console, options

_EXAMPLES = """\b
Examples:
  mazesolve serve
  mazesolve serve game.yaml --lan"""


@click.command(epilog=_EXAMPLES)
@click.argument("path", metavar="[FILE_OR_FOLDER]", default=".", type=options.PATH)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=0,
    metavar="P",
    help="The port to listen on; by default any free one.",
)
@click.option("--no-browser", is_flag=True, help="Print the address, but do not open a browser.")
@click.option(
    "--lan",
    is_flag=True,
    help="Let a phone on the same network open the page too. Use this only on a network that you "
    "trust.",
)
def command(path: str, port: int, no_browser: bool, lan: bool) -> None:
    """Open the page in your browser, with the games of a folder or with one game.

    Every move is saved to its file at once. Only those who have the printed address can
    open the page.
    """
    import threading
    import webbrowser

    from mazesolve_web.server import Server

    server = Server(path, port=port, lan=lan)
    here, *on_the_network = server.addresses
    console.say(here)
    if on_the_network:
        _invite_a_phone(on_the_network)
    sys.stdout.flush()
    console.note("Ctrl-C stops the server. Every move is saved as it is made.")
    if not no_browser:  # a browser in the terminal would not return
        threading.Thread(target=webbrowser.open, args=[here], daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.run()


def _invite_a_phone(addresses: list[str]) -> None:
    import segno

    console.say("\nOn a phone in the same network, scan the code or open:")
    console.say("\n".join(addresses))
    segno.make_qr(addresses[0]).terminal(sys.stdout, compact=console.has_box_characters(), border=2)
