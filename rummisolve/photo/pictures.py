"""Load a file, bytes or a PIL image as an upright RGB picture, scaled down to a working size."""

import os
import warnings
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np
from PIL import Image, ImageOps

from ..core.errors import RummiError, brief
from .frames import OUTSIDE
from .headers import MOST_BYTES, check_size, identified

Source: TypeAlias = str | os.PathLike[str] | bytes | bytearray | memoryview | Image.Image

_ENOUGH = 1500  # pixels along the longer side


class Picture(NamedTuple):
    image: Image.Image
    size: tuple[int, int]  # of the upright picture before scaling
    name: str


def open_picture(source: Source, name: str = "the photo", *, is_upload: bool = False) -> Picture:
    if isinstance(source, (str, os.PathLike)):
        with Path(source).open("rb") as stream:
            return open_picture(stream.read(MOST_BYTES + 1), os.fspath(source))
    if not isinstance(source, (bytes, bytearray, memoryview, Image.Image)):
        raise RummiError(f"a photo must be a path, bytes or a PIL image, not {brief(source)}")
    try:
        image = source if isinstance(source, Image.Image) else identified(bytes(source), name, is_upload)
        check_size(image, name)
        longest, width = max(image.size), image.width
        if image is not source:  # lets a JPEG be decoded at a lower resolution
            image.draft(None, (max(_ENOUGH * width // longest, 1), max(_ENOUGH * image.height // longest, 1)))
        ImageOps.exif_transpose(upright := _smaller(image, name), in_place=True)
    except RummiError:
        raise
    except Exception as error:  # each decoder has errors of its own
        raise RummiError(f"{name} is cut off or damaged ({' '.join(str(error).split())})") from None
    if _is_grey(upright):
        raise _no_colors(name)
    scale = longest / max(upright.size)
    return Picture(upright, (round(scale * upright.width), round(scale * upright.height)), name)


def _smaller(image: Image.Image, name: str) -> Image.Image:
    if Image.getmodebase(image.mode) == "L":
        raise _no_colors(name)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    small = image if image.mode == mode else image.convert(mode)
    small = small.reduce(factor) if (factor := max(image.size) // _ENOUGH) > 1 else small
    flat = Image.new("RGB", small.size, OUTSIDE)
    flat.paste(small, mask=small if mode == "RGBA" else None)
    with suppress(Exception), warnings.catch_warnings(action="ignore"):  # damaged EXIF does not affect the pixels
        flat.getexif()[0x0112] = int(image.getexif().get(0x0112, 1))  # the orientation tag
    return flat


def _is_grey(image: Image.Image) -> bool:
    """Return whether the picture shows something, and all of it without colour."""
    red, green, blue = np.asarray(image.resize((500, 500), Image.Resampling.NEAREST)).T.astype(np.int16)
    return bool(max(np.abs(red - green).max(), np.abs(blue - green).max()) < 3 and np.ptp(green) > 40)


def _no_colors(name: str) -> RummiError:
    return RummiError(f"{name} is in greyscale, so the tiles' colours cannot be told")
