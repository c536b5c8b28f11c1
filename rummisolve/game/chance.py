"""Seeded chance that is the same on every machine and in every version of Python."""

import hashlib


def roll(*context: object) -> int:
    """A 63-bit number that looks random and depends only on the context."""
    digest = hashlib.blake2b("/".join(map(str, context)).encode(), digest_size=8).digest()
    return int.from_bytes(digest) >> 1
