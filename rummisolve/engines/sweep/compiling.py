"""How the sweep's functions are compiled, and where the machine code is kept."""

import hashlib
import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba import types

from .workspace import CountRows, Counts, Grid, Numbers, Workspace

Function = TypeVar("Function", bound=Callable[..., Any])

_TYPES: dict[object, Any] = {
    int: types.int64,
    bool: types.boolean,
    float: types.float64,
    Counts: types.uint8[::1],
    CountRows: types.uint8[:, ::1],
    Numbers: types.int64[::1],
    Grid: types.int64[:, ::1],
}
_TYPES[Workspace] = types.NamedTuple([_TYPES[kind] for kind in Workspace.__annotations__.values()], Workspace)
# These functions allocate nothing, so references to their arrays need not be counted.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy"}
# Numba renews a cache when the function's own file changes, but not when a function that it calls does.
_SOURCES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
_EDITION = hashlib.sha256(_SOURCES + str(numba.config.BOUNDSCHECK).encode()).hexdigest()[:8]


def inlined(function: Function) -> Function:
    """A helper that becomes a part of the compiled functions which call it."""
    return cast(Function, numba.njit(forceinline=True, **_OPTIONS)(function))


def compiled(function: Function) -> Function:
    """Compile for the annotated types, and cache: beside the source, in the user's folder, or in a private one."""
    signature = tuple(_TYPES[kind] for name, kind in function.__annotations__.items() if name != "return")
    function.__qualname__ += f"_{_EDITION}"
    try:
        dispatcher = numba.njit(cache=True, **_OPTIONS)(function)
    except RuntimeError:  # neither of Numba's own places can be written to
        folder = _private_folder()
        numba.config.CACHE_DIR = folder or numba.config.CACHE_DIR
        dispatcher = numba.njit(cache=bool(folder), **_OPTIONS)(function)
    if numba.config.DISABLE_JIT:
        return cast(Function, dispatcher)
    # `compile` reads and writes the cache. If the write fails the code is there all the same.
    with suppress(Exception):
        dispatcher.compile(signature)
    if not dispatcher.signatures:  # the cache is damaged, and `recompile` empties it
        with suppress(OSError):
            dispatcher.recompile()
            dispatcher.compile(signature)
    if not dispatcher.signatures:
        dispatcher = numba.njit(signature, **_OPTIONS)(function)
    dispatcher.disable_compile()
    return cast(Function, dispatcher)


def _private_folder() -> str | None:
    """A cache is code, so nobody else may be able to write to it."""
    try:
        folder = Path(tempfile.gettempdir(), f"rummisolve-{os.getuid()}")
        folder.mkdir(mode=0o700, exist_ok=True)
        found = folder.lstat()
    except (OSError, AttributeError):
        return None
    return str(folder) if found.st_uid == os.getuid() and found.st_mode & 0o777 == 0o700 else None
