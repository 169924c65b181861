import re
import signal
import socket
import subprocess
import sys

import httpx
import pytest

from mazesolve_web import server


@pytest.mark.skipif(sys.platform == "win32", reason="it sends Ctrl-C as a signal")
def test_the_first_line_is_the_address_and_ctrl_c_stops_it(tmp_path):
    command = [sys.executable, "-m", "mazesolve", "serve", tmp_path, "--no-browser"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            address = process.stdout.readline().strip()
            assert re.fullmatch(r"http://127\.0\.0\.1:\d+/\?token=[\w-]{32}", address)
            assert "<title>mazesolve" in httpx.get(address, trust_env=False, timeout=60).text
            process.send_signal(signal.SIGINT)
            assert "Traceback" not in process.communicate(timeout=60)[1]
            assert process.returncode == 0
        finally:
            process.kill()


@pytest.mark.skipif(sys.platform != "linux", reason="it needs a second loopback address")
def test_lan_prints_an_address_and_a_code_for_the_phone(mazesolve, tmp_path, monkeypatch):
    monkeypatch.setattr(server, "lan_addresses", lambda: ["127.0.0.2"])
    monkeypatch.setattr(server.Server, "run", lambda self: None)
    first, *rest = mazesolve("serve", tmp_path, "--lan", "--no-browser").stdout.splitlines()
    assert first.replace("127.0.0.1", "127.0.0.2") in rest
    assert sum("█" in line for line in rest) > 10


def test_a_port_in_use_and_a_missing_file_are_named(mazesolve, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = mazesolve("serve", tmp_path, "--no-browser", "--port", taken.getsockname()[1])
    assert (result.exit_code, "try another --port" in result.stderr) == (2, True)
    result = mazesolve("serve", tmp_path / "none.yaml", "--no-browser")
    assert (result.exit_code, "none.yaml" in result.stderr) == (2, True)


def test_the_server_library_is_not_loaded_by_other_commands():
    code = (
        "import sys; from mazesolve_cli.main import COMMANDS, cli; "
        "[cli.get_command(None, name) for name in COMMANDS]; "
        "sys.exit('starlette' in sys.modules or 'uvicorn' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
