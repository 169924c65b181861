"""Why a request is turned down. Any other `MazeError` is a 400."""

from starlette.responses import JSONResponse

from mazesolve.errors import MazeError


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


def response_to(error: Exception) -> JSONResponse:
    status = error.status if isinstance(error, RefusalError) else 400
    return JSONResponse({"error": {"message": str(error)}}, status)
