"""Bytes from a file into text and JSON, with errors that say where the fault is."""

import codecs
import json
from typing import Any

from .errors import NotationError


def decode(data: bytes, what: str) -> str:
    """UTF-8 or, as Windows tools write it, UTF-16 with a byte-order mark."""
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return data.decode("utf-16" if is_utf16 else "utf-8-sig")
    except UnicodeDecodeError as error:
        raise NotationError(f"{what} is not UTF-8 text (byte {error.start + 1})") from None


def parse_json(text: str, what: str) -> Any:
    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in pairs:
            if key in found:
                raise ValueError(f"the key {key[:60]!r} appears twice")
            found[key] = value
        return found

    try:
        return json.loads(text, object_pairs_hook=unique)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}" if "\n" in text.strip() else f"column {error.pos + 1}"
        raise NotationError(f"{what} is not valid JSON: {error.msg.removesuffix(' at')} at {place}") from None
    except RecursionError:
        raise NotationError(f"{what} is nested too deeply") from None
    except ValueError as error:
        raise NotationError(f"{what} cannot be read: {str(error).partition(':')[0]}") from None
