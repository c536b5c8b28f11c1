"""The one way in which files are read, within a limit, and written, whole or not at all."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TextIO, TypeAlias

from ..core.errors import NotationError

FilePath: TypeAlias = str | os.PathLike[str]
MEGABYTE = 1 << 20

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


def encoding_of(data: bytes) -> str:
    import chardet  # slow to load, and only files need it

    return chardet.detect(data, include_encodings=_ENCODINGS, compat_names=False)["encoding"] or "utf-8"


def decode(data: bytes, what: str) -> str:
    try:
        return data.decode(encoding_of(data))
    except UnicodeDecodeError as error:
        raise NotationError(f"{what} is not UTF-8 text (byte {error.start + 1})") from None


def read_limited(stream: BinaryIO, what: str, megabytes: int, advice: str = "") -> str:
    data = stream.read(megabytes * MEGABYTE + 1)
    if len(data) > megabytes * MEGABYTE:
        raise NotationError(f"{what} is too large: the limit is {megabytes} MB{advice}")
    return decode(data, what)


@contextmanager
def replacing(path: FilePath) -> Iterator[TextIO]:
    """A stream whose text takes the file's place once it is complete and on disk. A pipe or device is written to."""
    given = Path(path)
    with _naming(path):
        mode = given.stat().st_mode if given.exists() else None
        is_special = mode is not None and not stat.S_ISREG(mode)
        target = given if is_special else given.resolve()
        draft = target if is_special else target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}")
        if mode is not None and not is_special and not os.access(target, os.W_OK):
            raise PermissionError(13, "Permission denied")
        stream = draft.open("w" if is_special else "x", encoding="utf-8")
    try:
        with _naming(path, only_unnamed=True), stream:
            yield stream
            stream.flush()
            if not is_special:
                os.fsync(stream.fileno())
        if not is_special:
            with _naming(path):
                if mode is not None:
                    draft.chmod(stat.S_IMODE(mode))
                draft.replace(target)
            _sync_folder(target.parent)
    finally:
        if not is_special:
            draft.unlink(missing_ok=True)


def write_text(path: FilePath, text: str) -> None:
    with replacing(path) as stream:
        stream.write(text)


@contextmanager
def _naming(path: FilePath, only_unnamed: bool = False) -> Iterator[None]:
    """Errors name the path that the user gave, not the draft's."""
    try:
        yield
    except OSError as error:
        if only_unnamed and error.filename:
            raise
        raise OSError(error.errno, error.strerror or str(error), os.fspath(path)) from None


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
