"""Request checks (the Host and Origin headers, the key, the body's size) and security headers."""

import asyncio
import json
import secrets
from base64 import b64encode
from collections.abc import Mapping, Sequence
from hashlib import sha256
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

from fastapi import Request
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.responses import HTMLResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# Style sheets need the key too, so this page has an inline style, which the policy allows by its hash.
_LOCKED_PAGE = Path(__file__).with_name("locked.html").read_text(encoding="utf-8")
_LOCKED_STYLE = b64encode(sha256(_LOCKED_PAGE.partition("<style>")[2].partition("</style>")[0].encode()).digest())
_POLICY = (
    f"default-src 'self'; img-src 'self' blob:; style-src 'self' 'sha256-{_LOCKED_STYLE.decode()}'; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cache-control", b"no-cache"),
]
_STATUS_HEADERS = {401: {"www-authenticate": "Bearer"}, 429: {"retry-after": "1"}}


def error_response(
    status: int, message: str, violations: Sequence[object] = (), headers: Mapping[str, str] | None = None
) -> Response:
    data = {"error": message, **({"violations": violations} if violations else {})}
    return Response(json.dumps(data), status, headers or _STATUS_HEADERS.get(status), "application/json")


class Guard:
    def __init__(self, app: ASGIApp, key: str | None, host: str | None) -> None:
        self.app, self.key, self.names = app, key, {"localhost", (host or "localhost").lower()}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, headers = HTTPConnection(scope), list(_HEADERS)
        cookie = f"rummisolve-{(scope.get('server') or ('', 0))[1]}"  # a browser shares cookies among ports
        refusal = self._refusal(request, cookie)
        if refusal is None and self.key and self._is_key(request.query_params.get("key")):
            kept = f"{cookie}={self.key}; Path=/; HttpOnly; SameSite=Lax; Max-Age=2592000"
            headers.append((b"set-cookie", kept.encode()))

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *headers]
            await send(message)

        await (refusal or self.app)(scope, receive, send_with_headers)

    def _refusal(self, request: HTTPConnection, cookie: str) -> Response | None:
        host = request.headers.get("host", "")
        if not self._is_our_name(host):
            return error_response(400, "the Host header does not name this server")
        if request.headers.get("origin", host).rpartition("://")[2] != host:
            return error_response(403, "pages of other sites may not use this server")
        if self.key:
            scheme, _, credentials = request.headers.get("authorization", "").rpartition(" ")
            bearer = credentials if scheme.strip().lower() in ("bearer", "") else None
            if not any(map(self._is_key, (request.query_params.get("key"), request.cookies.get(cookie), bearer))):
                if request.url.path in ("/", "/index.html") and "text/html" in request.headers.get("accept", ""):
                    return HTMLResponse(_LOCKED_PAGE, 401, _STATUS_HEADERS[401])
                return error_response(401, "this server needs its key: open the link that it printed when it started")
        return None

    def _is_our_name(self, host: str) -> bool:
        """Guard against DNS rebinding: accept only known names, and IP addresses (only loopback if there is no key)."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return "@" not in host and (name in self.names or ip_address(name).is_loopback or self.key is not None)
        except ValueError:
            return False

    def _is_key(self, given: str | None) -> bool:
        return secrets.compare_digest((given or "").strip().encode(errors="replace"), (self.key or "").encode())


async def receive_body(request: Request, largest: int, seconds: float) -> bytes:
    limit = f"{largest >> 20} MB" if largest >> 20 else f"{largest >> 10} KB"
    too_large = HTTPException(413, f"the body is too large: the limit is {limit}")
    if int(request.headers.get("content-length", 0)) > largest:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(seconds):
            async for chunk in request.stream():
                body += chunk
                if len(body) > largest:
                    raise too_large
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, f"the body did not arrive within {seconds} s") from None
    return bytes(body)
