"""The application: the routes, the page, and errors as JSON."""

import asyncio
import json
import mimetypes
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp

from ..core.errors import NotationError, RummiError, SolverError, brief
from ..notation.files import decode
from ..notation.json_io import parse_json
from . import answers, limits
from .guard import Guard, error_response
from .schema import ERROR, ROUTES, Route

_ERRORS = {
    400: "Bad input",
    408: "The body came too slowly",
    413: "The body is too large",
    429: "Too many requests are in progress",
    503: "Time ran out before the answer was proven",
}


def create_app(key: str | None = None, host: str | None = None) -> ASGIApp:
    """With a `key`, only requests that carry it are answered. `host` is a name by which the server may be called."""
    # FastAPI's own pages for the schema would load scripts from other hosts.
    app = FastAPI(title="rummisolve", version=version("rummisolve"), docs_url=None, redoc_url=None)
    workers = _Workers()
    errors: dict[Any, Any] = {status: {"description": cause, **_as_json(ERROR)} for status, cause in _ERRORS.items()}
    for route in ROUTES:
        app.post(
            route.path,
            name=route.answer.__name__,
            operation_id=route.answer.__name__,
            description=route.answer.__doc__,
            openapi_extra={"requestBody": {"required": True, **_as_json(route.takes)}},
            responses={200: _as_json(route.gives), **errors},
        )(workers.endpoint(route))
    app.get("/api/rules", response_model=None)(answers.rules)
    mimetypes.add_type("text/javascript", ".js")  # Windows may say otherwise, and browsers then refuse a module
    app.mount("/", StaticFiles(directory=Path(__file__).parent / "page", html=True))

    @app.exception_handler(HTTPException)
    def as_json(request: Request, error: HTTPException) -> Response:
        is_route = any(route.path == request.url.path for route in ROUTES)
        if error.status_code in (404, 405):
            message = "this route takes POST" if is_route else "there is no such route; see /openapi.json"
            return error_response(405 if is_route else 404, message)
        return error_response(error.status_code, str(error.detail))

    return Guard(app, key, host)


class _Workers:
    """A thread for each request in progress, so that a slow position holds up no other."""

    def __init__(self) -> None:
        self._threads, self._in_progress = ThreadPoolExecutor(limits.MOST_IN_PROGRESS, "rummisolve-web"), 0

    def endpoint(self, route: Route) -> Callable[[Request], Awaitable[Response]]:
        async def respond(request: Request) -> Response:
            body = await _body(request)
            if self._in_progress >= limits.MOST_IN_PROGRESS:
                return error_response(429, f"the server is busy with {self._in_progress} requests; try again shortly")
            self._in_progress += 1
            try:
                return await asyncio.get_running_loop().run_in_executor(self._threads, _answer, route, body)
            finally:
                self._in_progress -= 1

        return respond


async def _body(request: Request) -> bytes:
    too_large = HTTPException(413, f"the body is too large: the limit is {limits.LARGEST_BODY // 1024} KB")
    if int(request.headers.get("content-length", 0)) > limits.LARGEST_BODY:
        raise too_large
    body = b""
    try:
        async with asyncio.timeout(limits.BODY_SECONDS):
            async for chunk in request.stream():
                if len(body := body + chunk) > limits.LARGEST_BODY:
                    raise too_large
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, f"the body did not arrive within {limits.BODY_SECONDS} s") from None
    return body


def _answer(route: Route, body: bytes) -> Response:
    try:
        data = parse_json(decode(body, "the body"), "the body")
        if not isinstance(data, Mapping):
            raise NotationError(f"the body must be a JSON object, not {brief(data)}")
        return Response(json.dumps(route.answer(data)), media_type="application/json")
    except RummiError as error:
        return error_response(400, str(error), [found.to_dict() for found in getattr(error, "violations", ())])
    except SolverError as error:
        return error_response(503, str(error))


def _as_json(schema: dict[str, Any]) -> dict[str, Any]:
    return {"content": {"application/json": {"schema": schema}}}
