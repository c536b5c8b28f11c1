"""Libraries that are loaded on first use."""

import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from .errors import MissingExtraError, RummiError


def lock_against_forks() -> "threading.RLock":
    """Return a lock that `fork` waits for. A child forked in the middle of an import would otherwise deadlock."""
    lock = threading.RLock()
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(before=lock.acquire, after_in_parent=lock.release, after_in_child=lock.release)
    return lock


_LOADING_AN_EXTRA = lock_against_forks()


@contextmanager
def needs_extra(extra: str, purpose: str) -> Iterator[None]:
    """Wrap the import of an optional library, and raise `MissingExtraError` if it fails."""
    try:
        with _LOADING_AN_EXTRA:
            yield
    except ImportError as error:
        command = f'pip install "rummisolve[{extra}]" (in a clone: pip install ".[{extra}]")'
        cause = " ".join(str(error).split())
        raise MissingExtraError(f"{purpose} needs the extra {extra} ({cause}): {command}") from error


def function_named(name: str, what: str) -> Callable[..., Any]:
    """Import `module:function`, also from the current directory. `what` names its role in an error."""
    module, _, function = name.partition(":")
    if (here := os.getcwd()) not in sys.path:  # noqa: PTH109 - pathlib is slow to import
        sys.path.append(here)
    try:
        found: Callable[..., Any] = getattr(import_module(module), function)
    except (Exception, SystemExit) as error:
        raise RummiError(f"the {what} {name} cannot be loaded: {type(error).__name__}: {error}") from error
    if not callable(found):
        raise RummiError(f"the {what} {name} is not callable")
    return found
