"""A program of the user's that we talk to in lines, and that can neither hang us nor outlive us."""

import io
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from queue import Empty, SimpleQueue
from typing import cast

from mazesolve.errors import MazeError, printable, quoted

LONGEST_ANSWER = 1000  # bytes
MOST_LOGGED = 20_000  # bytes of standard error that are passed on from one process
_SECONDS_TO_EXIT = 1.0
# The keeper of a process group. It waits for the end of its input, which comes even if we are
# killed, and then kills the group. Nothing of the user's reaches this shell.
_KEEPER = ("/bin/sh", "-c", "read -r _; kill -s KILL 0")


class ProgramError(MazeError):
    """A program did not answer as it should. The message says what it did, without a subject."""


class Process:
    """Threads do all the reading and writing, so that each wait can have a time limit."""

    def __init__(self, popen: "subprocess.Popen[bytes]") -> None:
        self._popen = popen
        self._questions: SimpleQueue[tuple[bytes, bool]] = SimpleQueue()  # a line; is it the last?
        self._answers: SimpleQueue[bytes] = SimpleQueue()
        self._logger = threading.Thread(target=self._pass_on_log, daemon=True)
        self._logger.start()
        threading.Thread(target=self._talk, daemon=True).start()

    def ask(self, line: bytes, seconds: float) -> str:
        """The one line that the program answers."""
        self._questions.put((line, False))
        try:
            output = self._answers.get(timeout=seconds)
        except Empty:
            raise ProgramError(
                f"did not answer within {seconds:g} s (an answer ends in a newline, and is flushed)"
            ) from None
        if not output:
            raise ProgramError(self._how_it_ended())
        answer = output.decode("utf-8-sig", "backslashreplace").strip()
        if len(output) > LONGEST_ANSWER or "\n" in answer:
            raise ProgramError(f"wrote more than one short line for a move: {quoted(answer)}")
        return answer

    def send_last(self, line: bytes = b"") -> None:
        """Send a line that wants no answer, and end the program's input."""
        self._questions.put((line, True))

    def wait_briefly(self) -> None:
        """Give the program a moment to end by itself, and its last words time to be passed on."""
        self._logger.join(_SECONDS_TO_EXIT)

    def _talk(self) -> None:
        stdin, stdout = self._popen.stdin, cast(io.BufferedReader, self._popen.stdout)
        assert stdin is not None
        with suppress(OSError), stdout, stdin:
            while True:
                line, is_last = self._questions.get()
                with suppress(OSError):  # it has ended, but what it wrote can still be read
                    stdin.write(line)
                    stdin.flush()
                if is_last:
                    break
                self._answers.put(_read_answer(stdout))
            stdin.close()
            stdout.read(MOST_LOGGED)  # whatever it says to the last line must not break its pipe

    def _how_it_ended(self) -> str:
        try:
            status = self._popen.wait(_SECONDS_TO_EXIT)
        except subprocess.TimeoutExpired:
            return "closed its output"
        return f"was ended by signal {-status}" if status < 0 else f"ended with status {status}"

    def _pass_on_log(self) -> None:
        room = MOST_LOGGED
        with cast(io.BufferedReader, self._popen.stderr) as log:
            while room > 0 and (line := log.readline(room)):
                room -= len(line)
                text = printable(line.decode(errors="backslashreplace").rstrip().expandtabs())
                cut = "" if room else "\n(The rest of what this bot wrote is left out.)"
                sys.stderr.write(f"{text}{cut}\n")
            while log.read1():
                pass


def _read_answer(stdout: io.BufferedReader) -> bytes:
    """A line, and all that came with it; less if the output ends, or is far too long."""
    output = b""
    while b"\n" not in output and len(output) <= LONGEST_ANSWER:
        more = stdout.read1(LONGEST_ANSWER + 1)
        if not more:
            break
        output += more
    return output


@contextmanager
def running(words: Sequence[str]) -> Iterator[Process]:
    """Start a program. At the end it is killed, with all that it has started."""
    with ExitStack() as stack:
        try:
            popen = stack.enter_context(_started(words))
        except OSError as error:
            cause = error.strerror or error
            raise MazeError(f"cannot start {quoted(words[0], 200)}: {cause}") from error
        process = Process(popen)
        try:
            yield process
        finally:
            process.send_last()
            stack.close()
            process.wait_briefly()


@contextmanager
def _started(words: Sequence[str]) -> Iterator["subprocess.Popen[bytes]"]:
    pipe = subprocess.PIPE
    if sys.platform == "win32":
        popen = subprocess.Popen(words, stdin=pipe, stdout=pipe, stderr=pipe)
        try:
            yield popen
        finally:
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(popen.pid)], capture_output=True)
            popen.wait()
    else:
        with subprocess.Popen(_KEEPER, stdin=pipe, process_group=0) as keeper:
            group = keeper.pid
            popen = subprocess.Popen(
                words, stdin=pipe, stdout=pipe, stderr=pipe, process_group=group
            )
            try:
                yield popen
            finally:
                with suppress(OSError):
                    os.killpg(group, signal.SIGKILL)
                popen.kill()  # in case it has left the group
                popen.wait()
