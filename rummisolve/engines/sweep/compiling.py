"""How the sweep's functions are compiled, and where the machine code is kept."""

import hashlib
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import llvmlite.binding
import numba
import numpy as np
from numba import types
from numba.core import event
from numba.extending import overload, register_jitable

from ...core import scores
from ...counts.encoding import CountRows, Counts
from .workspace import RECORD, Grid, Numbers, Workspace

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
IS_INTERPRETED = bool(numba.config.DISABLE_JIT)
_LINKED: list[object] = []  # keeps their machine code alive


class _Announcer(event.Listener):  # type: ignore[misc]
    """A listener that prints a notice the first time that Numba has to compile."""

    has_spoken = False

    def on_start(self, _: object) -> None:
        if not self.has_spoken and sys.stderr and sys.stderr.isatty():
            print("rummisolve: compiling the sweep for its first use, which takes some seconds", file=sys.stderr)
        self.has_spoken = True

    def on_end(self, _: object) -> None:
        pass


_ANNOUNCER = _Announcer()


def declare_record(protocol: type, record: np.dtype[np.void]) -> None:
    """Let compiled functions take this record, in arguments that are annotated with the protocol."""
    _TYPES[protocol] = numba.from_dtype(record)


def compiled_as(twin: Callable[..., Any]) -> Callable[[Function], Function]:
    """Mark a Python function, so that compiled code calls its compiled `twin` in its place."""

    def mark(function: Function) -> Function:
        overload(function, jit_options=_OPTIONS, strict=False)(lambda *_: twin)
        return function

    return mark


def inlined(function: Function) -> Function:
    """Mark a helper to be inlined into its compiled callers. Python can still call it uncompiled."""
    return cast(Function, register_jitable(forceinline=True, no_cfunc_wrapper=True, **_OPTIONS)(function))


def compiled(function: Function) -> Function:
    """Compile the function for its annotated types, and cache the machine code."""
    return cast(Function, _dispatcher(function, no_cfunc_wrapper=True))


def linked(function: Function) -> Function:
    """Compile a function that only compiled code calls, by address, so that Numba does not recompile it into each.

    Its arguments must be the workspace and integers.
    """
    if IS_INTERPRETED:
        return function
    _LINKED.append(dispatcher := _dispatcher(function, no_cpython_wrapper=True))
    (result,) = dispatcher.overloads.values()
    name = f"rummisolve_{function.__qualname__}"
    llvmlite.binding.add_symbol(name, types.CompileResultWAP(result).__wrapper_address__())
    return cast(Function, types.ExternalFunction(name, result.signature))


@cache
def _edition(folder: Path) -> str:
    """Hash the files that a function in `folder` may call. Numba's cache watches only the function's own file.

    A bundled program has no source files, and Numba then goes by the date of the bundle.
    """
    files = sorted({*Path(__file__).parent.glob("*.py"), *folder.glob("*.py"), Path(scores.__file__)})
    sources = b"".join(path.read_bytes() for path in files if path.is_file())
    return hashlib.sha256(sources + str(numba.config.BOUNDSCHECK).encode()).hexdigest()[:8]


def _dispatcher(function: Callable[..., Any], **options: bool) -> Any:
    kinds = [_TYPES[kind] for name, kind in function.__annotations__.items() if name != "return"]
    signature = types.int64(*kinds)  # a bool is returned as an int too, which a call by address needs
    function.__qualname__ += f"_{_edition(Path(function.__code__.co_filename).parent)}"
    with event.install_listener("numba:compile", _ANNOUNCER):
        try:
            return numba.njit(signature, cache=True, **_OPTIONS, **options)(function)
        except Exception:  # the cache cannot be written or read; any other error is raised again
            return numba.njit(signature, **_OPTIONS, **options)(function)
