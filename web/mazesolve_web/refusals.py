"""Why a request is turned down. Any other `MazeError` is a 400."""

from pathlib import Path

from starlette.responses import JSONResponse

from mazesolve.errors import FileError, IllegalMoveError, MazeError, printable


class RefusalError(MazeError):
    status = 400


class ForbiddenError(RefusalError):
    status = 403


class NotFoundError(RefusalError):
    status = 404


class ChangedError(RefusalError):
    status = 409

    def __init__(self) -> None:
        super().__init__("the game was changed somewhere else, so this was not carried out")


class TooLargeError(RefusalError):
    status = 413


class StoppingError(RefusalError):
    status = 503

    def __init__(self) -> None:
        super().__init__("the server is stopping")


def response_to(error: Exception) -> JSONResponse:
    status = error.status if isinstance(error, RefusalError) else 400
    rule = error.rule if isinstance(error, IllegalMoveError) else None
    return JSONResponse({"error": {"message": in_words(error), "rule": rule}}, status)


def in_words(error: Exception) -> str:
    """The error without move notation or paths, which a user of the page does not know."""
    if isinstance(error, IllegalMoveError):
        return printable(error.reason)
    return without_paths(str(error), error.file if isinstance(error, FileError) else "")


def without_paths(message: str, file: str) -> str:
    return printable(message.replace(file, Path(file).name))
