"""The JSON API, on a server of its own on this machine's loopback."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import rummisolve

from .workloads import Record, positions

CLIENTS = 50
_ROUTES = {"/api/solve": {}, "/api/hint": {"goals": "tiles,points,intact,unmoved"}}


@contextmanager
def _server() -> Iterator[str]:
    command = [sys.executable, "-m", "rummisolve", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield urlsplit(process.stdout.readline().split()[-1]).netloc
        finally:
            process.terminate()


def _post(connection: HTTPConnection, route: str, position: Record) -> Record:
    connection.request("POST", route, json.dumps(position).encode())
    return json.loads(connection.getresponse().read())


def server(seed: int, share: float) -> list[Record]:
    """One client against the library call that finds the same move, and then many clients at once."""
    sample, rows = positions("rounds", seed, share / 2), []
    with _server() as address, closing(HTTPConnection(address, timeout=60)) as connection:
        for route, options in _ROUTES.items():
            sample = [position | options for position in sample]
            _post(connection, route, sample[0])
            expected, in_library, over_http = [], 0.0, 0.0
            for position in sample:
                start = time.perf_counter()
                move = rummisolve.solve(position["rack"], position["table"], opened=True, **options)
                solved = time.perf_counter()
                _post(connection, route, position)
                in_library, over_http = in_library + solved - start, over_http + time.perf_counter() - solved
                expected.append(move.to_dict())
            row = {"route": route, "mean ms": 1000 * over_http / len(sample), "x library": over_http / in_library}
            rows.append(row | _crowd(address, route, list(zip(sample, expected))))
            connection.close()
    return rows


def _crowd(address: str, route: str, cases: list[tuple[Record, Record]]) -> Record:
    def client(number: int) -> int:
        with closing(HTTPConnection(address, timeout=60)) as connection:
            answers = [(_post(connection, route, position), move) for position, move in cases[number::CLIENTS]]
        return sum(any(answer.get(key) != value for key, value in move.items()) for answer, move in answers)

    start = time.perf_counter()
    with ThreadPoolExecutor(CLIENTS) as pool:
        wrong = sum(pool.map(client, range(CLIENTS)))
    rate = len(cases) / (time.perf_counter() - start)
    return {"clients": CLIENTS, "requests": len(cases), "a second": rate, "wrong or failed": wrong}
