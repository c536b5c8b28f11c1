"""How the sweep's functions are compiled, and where the machine code is kept."""

import hashlib
import os
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import llvmlite.binding
import numba
from numba import types
from numba.core import event
from numba.extending import register_jitable

from .workspace import RECORD, CountRows, Counts, Grid, Numbers, Workspace

Function = TypeVar("Function", bound=Callable[..., Any])

_TYPES: dict[object, Any] = {
    int: types.int64,
    bool: types.boolean,
    float: types.float64,
    Counts: types.uint8[::1],
    CountRows: types.uint8[:, ::1],
    Numbers: types.int64[::1],
    Grid: types.int64[:, ::1],
    Workspace: numba.from_dtype(RECORD),
}
# These functions allocate nothing, so references to their arrays need not be counted.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy"}
# Numba renews a cache when the function's own file changes, but not when a function that it calls does.
_SOURCES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
_EDITION = hashlib.sha256(_SOURCES + str(numba.config.BOUNDSCHECK).encode()).hexdigest()[:8]
IS_INTERPRETED = bool(numba.config.DISABLE_JIT)
_LINKED: list[object] = []  # so that their machine code stays


class _Announcer(event.Listener):  # type: ignore[misc]
    """Numba calls it when it finds nothing in the cache."""

    has_spoken = False

    def on_start(self, _: object) -> None:
        if not self.has_spoken and sys.stderr and sys.stderr.isatty():
            print("rummisolve: compiling the sweep for its first use, which takes some seconds", file=sys.stderr)
        self.has_spoken = True

    def on_end(self, _: object) -> None:
        pass


_ANNOUNCER = _Announcer()


def inlined(function: Function) -> Function:
    """A helper that becomes a part of the compiled functions which call it. Python can call it as it is."""
    return cast(Function, register_jitable(forceinline=True, no_cfunc_wrapper=True, **_OPTIONS)(function))


def compiled(function: Function) -> Function:
    """For the annotated types. The machine code is cached: beside the source, in the user's folder or a private one."""
    return cast(Function, _dispatcher(function, no_cfunc_wrapper=True))


def linked(function: Function) -> Function:
    """Compiled, for compiled callers alone. They call it by its address, or Numba would compile it anew into each.

    It takes the workspace and whole numbers.
    """
    if IS_INTERPRETED:
        return function
    _LINKED.append(dispatcher := _dispatcher(function, no_cpython_wrapper=True))
    (result,) = dispatcher.overloads.values()
    name = f"rummisolve_{function.__qualname__}"
    llvmlite.binding.add_symbol(name, types.CompileResultWAP(result).__wrapper_address__())
    return cast(Function, types.ExternalFunction(name, result.signature))


def _dispatcher(function: Callable[..., Any], **options: bool) -> Any:
    kinds = [_TYPES[kind] for name, kind in function.__annotations__.items() if name != "return"]
    signature = types.int64(*kinds)  # a truth value too comes back as a number, which a call by address needs
    function.__qualname__ += f"_{_EDITION}"
    try:
        dispatcher = numba.njit(cache=True, **_OPTIONS, **options)(function)
    except RuntimeError:  # neither of Numba's own places can be written to
        folder = _private_folder()
        numba.config.CACHE_DIR = folder or numba.config.CACHE_DIR
        dispatcher = numba.njit(cache=bool(folder), **_OPTIONS, **options)(function)
    if IS_INTERPRETED:
        return dispatcher
    # `compile` reads and writes the cache. If the write fails the code is there all the same.
    with suppress(Exception), event.install_listener("numba:compile", _ANNOUNCER):
        dispatcher.compile(signature)
    if not dispatcher.signatures:  # the cache is damaged, and `recompile` empties it
        with suppress(OSError):
            dispatcher.recompile()
            dispatcher.compile(signature)
    if not dispatcher.signatures:
        dispatcher = numba.njit(signature, **_OPTIONS, **options)(function)
    dispatcher.disable_compile()
    return dispatcher


def _private_folder() -> str | None:
    """A cache is code, so nobody else may be able to write to it."""
    try:
        folder = Path(tempfile.gettempdir(), f"rummisolve-{os.getuid()}")
        folder.mkdir(mode=0o700, exist_ok=True)
        found = folder.lstat()
    except (OSError, AttributeError):
        return None
    return str(folder) if found.st_uid == os.getuid() and found.st_mode & 0o777 == 0o700 else None
