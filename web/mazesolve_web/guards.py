"""What every request must pass: the right host, the right origin, and the token."""

import secrets
from collections.abc import Collection

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mazesolve_web.refusals import ForbiddenError, TooLargeError, response_to

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_COOKIE_SECONDS = 7 * 24 * 3600  # a phone may close its browser in the middle of a game


class Guard:
    def __init__(self, app: ASGIApp, *, token: str, hosts: Collection[str], port: int) -> None:
        self._app, self._token = app, token
        self._hosts = {f"{host}:{port}" for host in hosts} | set(hosts if port == 80 else ())
        self._cookie = f"mazesolve-{port}"  # the ports of a host share their cookies

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                if app is self._app and self._is_token(request.query_params.get("token")):
                    headers["Set-Cookie"] = (
                        f"{self._cookie}={self._token}; HttpOnly; SameSite=Strict; Path=/; "
                        f"Max-Age={_COOKIE_SECONDS}"
                    )
            await send(message)

        app = self._app
        if fault := self._fault_of(request):
            is_page = scope["path"] == "/"
            app = PlainTextResponse(fault, 403) if is_page else response_to(ForbiddenError(fault))
        await app(scope, receive, send_with_headers)

    def _fault_of(self, request: Request) -> str | None:
        host = request.headers.get("host", "").lower()
        if host not in self._hosts:  # another site's name may have been pointed at this machine
            return "This server does not answer to that host name."
        if request.headers.get("origin", f"http://{host}") != f"http://{host}":
            return "This server does not answer other sites."
        offered = (request.query_params.get("token"), request.cookies.get(self._cookie))
        if not any(map(self._is_token, offered)):
            return 'Open the address that "mazesolve serve" printed, with its token.'
        return None

    def _is_token(self, text: str | None) -> bool:
        return secrets.compare_digest((text or "").encode(errors="replace"), self._token.encode())


async def body_of(request: Request, most_bytes: int) -> bytes:
    """The body, of which no more than the limit is ever held."""
    too_large = TooLargeError(f"that is more than the limit of {most_bytes // 10**6} MB")
    announced = request.headers.get("content-length", "")
    if announced.isdecimal() and int(announced) > most_bytes:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most_bytes:
            raise too_large
    return bytes(body)
