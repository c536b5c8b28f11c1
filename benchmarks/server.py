"""Benchmark the JSON API, using a server started on the loopback interface."""

import json
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from itertools import product
from urllib.parse import urlsplit

import rummisolve

from .limits import hard_positions
from .workloads import Record, positions

CLIENTS = 50
OVERLOAD_LIMIT = 3  # seconds
TRIVIAL = {"rack": "r7 k1", "table": "r3-6"}
_ROUTES = {"/api/solve": {}, "/api/hint": {"goals": "tiles,points,unmoved"}}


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
    """Compare one client with the equivalent library call, then run many clients at once."""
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
            rows.append(row | _crowd(address, route, list(zip(sample, expected, strict=True))))
            connection.close()
    return rows


def overload(seed: int, share: float) -> list[Record]:
    """Send a burst of requests that each use their whole time limit, and time trivial requests alongside."""
    position = hard_positions(seed)["100 sets, replace"].to_dict()
    heavy, rows = position | {"time_limit": OVERLOAD_LIMIT if share >= 0.1 else 0.1}, []
    with _server() as address:

        def timed(route: str, body: Record) -> tuple[int, float]:
            with closing(HTTPConnection(address, timeout=60)) as connection:
                start = time.perf_counter()
                connection.request("POST", route, json.dumps(body).encode())
                (response := connection.getresponse()).read()
                return response.status, time.perf_counter() - start

        timed("/api/solve", TRIVIAL)
        for route, count in product(("/api/solve", "/api/hint"), (16, 70, 200) if share >= 0.1 else (3,)):
            with ThreadPoolExecutor(count) as pool:
                pending, beside = [pool.submit(timed, route, heavy) for _ in range(count)], []
                while not beside or wait(pending, timeout=0.1).not_done:
                    beside.append(timed("/api/solve", TRIVIAL))
            statuses, seconds = zip(*(future.result() for future in pending), strict=True)
            row = {"route": route, "requests": count, "statuses": dict(Counter(statuses)), "slowest s": max(seconds)}
            quick = {"trivial ones": dict(Counter(status for status, _ in beside))}
            rows.append(row | quick | {"their slowest s": max(seconds for _, seconds in beside)})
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
