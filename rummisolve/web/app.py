"""The application: the routes, the page, and errors as JSON."""

import asyncio
import json
import mimetypes
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib.metadata import version
from pathlib import Path
from time import monotonic
from typing import Any

from fastapi import Depends, FastAPI, Request, Response
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp

from ..core.errors import NotationError, RummiError, SolverError, brief
from ..notation.files import decode
from ..notation.json_io import parse_json
from . import answers, limits
from .admission import Admission, BusyError, StoppingError
from .guard import Guard, error_response
from .schema import ERROR, ROUTES, Route

_ERRORS = {
    400: "Bad input",
    401: "The server has a key, and the request does not carry it",
    408: "The body came too slowly",
    413: "The body is too large",
    429: "The server is too busy to answer in time",
    503: "Time ran out before the answer was proven, or the server is stopping",
}
_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_STOPPING = "the server is stopping"


def create_app(admission: Admission, key: str | None, host: str | None) -> ASGIApp:
    """With a `key`, only requests that carry it are answered. `host` is a name by which the server may be called."""
    # FastAPI's own pages for the schema would load scripts from other hosts.
    # The guard checks the key, of which this only tells the schema.
    security = [Depends(HTTPBearer(auto_error=False, description="The key in the link that the server prints."))]
    app = FastAPI(
        title="rummisolve",
        version=version("rummisolve"),
        docs_url=None,
        redoc_url=None,
        dependencies=security if key else [],
    )
    workers = _Workers(admission)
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
    for ending, media_type in _MEDIA_TYPES.items():  # Windows may say otherwise, and browsers then refuse the file
        mimetypes.add_type(media_type, ending)
    app.mount("/", StaticFiles(directory=Path(__file__).parent / "page", html=True))

    methods = {route.path: "POST" for route in ROUTES} | {"/api/rules": "GET", "/openapi.json": "GET", "/": "GET"}

    @app.exception_handler(HTTPException)
    def as_json(request: Request, error: HTTPException) -> Response:
        if error.status_code in (404, 405) and (allowed := methods.get(request.url.path)):
            return error_response(405, f"this route takes {allowed}", headers={"allow": allowed})
        if error.status_code in (404, 405):
            return error_response(404, "there is no such route; see /openapi.json")
        return error_response(error.status_code, str(error.detail))

    return Guard(app, key, host)


class _Workers:
    """A thread for each request in progress. Most of them only wait for their turn."""

    def __init__(self, admission: Admission) -> None:
        self._admission = admission
        self._threads, self._in_progress = ThreadPoolExecutor(limits.MOST_IN_PROGRESS, "rummisolve-web"), 0

    def endpoint(self, route: Route) -> Callable[[Request], Awaitable[Response]]:
        async def respond(request: Request) -> Response:
            work = asyncio.ensure_future(answer(request))
            while not (await asyncio.wait([work], timeout=0.1))[0]:
                if self._admission.is_stopping:  # it may be waiting for its body, or for an engine to load
                    work.cancel()
                    return error_response(503, _STOPPING)
            return work.result()

        async def answer(request: Request) -> Response:
            body = await _body(request)
            if self._in_progress >= limits.MOST_IN_PROGRESS:
                return error_response(429, f"the server is busy with {self._in_progress} requests; try again shortly")
            self._in_progress += 1
            try:
                work = partial(_answer, route, body, self._admission, monotonic())
                return await asyncio.get_running_loop().run_in_executor(self._threads, work)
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


def _answer(route: Route, body: bytes, admission: Admission, arrived: float) -> Response:
    try:
        data = parse_json(decode(body, "the body"), "the body")
        if not isinstance(data, Mapping):
            raise NotationError(f"the body must be a JSON object, not {brief(data)}")
        with admission.working(arrived, *answers.size_of(data)) as deadline:
            return Response(json.dumps(route.answer(data, deadline)), media_type="application/json")
    except BusyError:
        return error_response(429, "the server is too busy to answer within the time limit; try again shortly")
    except StoppingError:
        return error_response(503, _STOPPING)
    except RummiError as error:
        return error_response(400, str(error), [found.to_dict() for found in getattr(error, "violations", ())])
    except SolverError as error:
        return error_response(503, str(error))


def _as_json(schema: dict[str, Any]) -> dict[str, Any]:
    return {"content": {"application/json": {"schema": schema}}}
