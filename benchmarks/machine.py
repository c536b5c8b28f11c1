"""What the benchmarks need from the operating system."""

import os
import resource
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any


def timed(call: Callable[[], Any]) -> tuple[float, Any]:
    """Return the seconds that the call takes, and its result."""
    start = time.perf_counter()
    answer = call()
    return time.perf_counter() - start, answer


def pin_to_one_core() -> None:
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


def peak_megabytes() -> float:
    """The peak resident memory of this process."""
    if sys.platform == "linux":  # on Linux, `ru_maxrss` includes the parent's peak
        with open("/proc/self/status", encoding="utf-8") as status:  # noqa: PTH123
            return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) / 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


def peak_megabytes_of_children() -> float:
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (1024 if sys.platform == "linux" else 2**20)


@contextmanager
def on_one_core() -> Iterator[None]:
    cores = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else None
    pin_to_one_core()
    try:
        yield
    finally:
        if cores:
            os.sched_setaffinity(0, cores)
