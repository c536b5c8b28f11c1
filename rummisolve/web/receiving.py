"""A request's body, within limits on its size and on the time that it takes to arrive."""

import asyncio

from fastapi import Request
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect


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
