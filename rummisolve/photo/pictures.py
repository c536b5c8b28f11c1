"""From a file, bytes or a PIL image to an upright colour picture of a size to work with."""

import io
import os
import warnings
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np
import pillow_heif
from PIL import Image, ImageOps, UnidentifiedImageError

from ..core.errors import RummiError, brief
from .frames import OUTSIDE

Source: TypeAlias = str | os.PathLike[str] | bytes | bytearray | memoryview | Image.Image

MOST_BYTES = 80 << 20
MOST_PIXELS = 80_000_000
_FORMATS = ("JPEG", "HEIF", "PNG", "WEBP", "AVIF", "TIFF", "BMP", "GIF")
_ENOUGH = 1500  # pixels along the longer side

pillow_heif.register_heif_opener()


class Picture(NamedTuple):
    image: Image.Image
    size: tuple[int, int]  # upright, before it was made smaller
    name: str


def open_picture(source: Source, name: str = "the photo") -> Picture:
    if isinstance(source, (str, os.PathLike)):
        with Path(source).open("rb") as stream:
            return open_picture(stream.read(MOST_BYTES + 1), os.fspath(source))
    if isinstance(source, (bytes, bytearray, memoryview)):
        image = _identified(bytes(source), name)
    elif isinstance(source, Image.Image):
        image = source
    else:
        raise RummiError(f"a photo must be a path, bytes or a PIL image, not {brief(source)}")
    if not 0 < image.width * image.height <= MOST_PIXELS:
        raise _too_large(name) if image.width * image.height else RummiError(f"{name} is empty")
    longest, width = max(image.size), image.width
    try:
        if image is not source:  # a JPEG can then skip most of its pixels
            image.draft(None, (max(_ENOUGH * width // longest, 1), max(_ENOUGH * image.height // longest, 1)))
        small = _smaller(image, name)
        upright = ImageOps.exif_transpose(small)
    except RummiError:
        raise
    except Exception as error:  # each decoder has errors of its own
        raise RummiError(f"{name} is cut off or damaged ({' '.join(str(error).split())})") from None
    if np.ptp(np.asarray(upright)[::2, ::2], axis=2).max() < 3 and max(np.ptp(upright.getextrema(), axis=1)) > 40:
        raise _no_colors(name)
    scale = longest / max(upright.size)
    return Picture(upright, (round(scale * upright.width), round(scale * upright.height)), name)


def _identified(data: bytes, name: str) -> Image.Image:
    """Only the header is read."""
    if len(data) > MOST_BYTES:
        raise RummiError(f"{name} is too large: the limit is {MOST_BYTES >> 20} MB")
    try:
        with warnings.catch_warnings(action="ignore"):  # about its size, for which we have a limit of our own
            return Image.open(io.BytesIO(data), formats=_FORMATS)
    except Image.DecompressionBombError:
        raise _too_large(name) from None
    except UnidentifiedImageError:
        cause = "it is cut off, or is no JPEG, HEIC, PNG or WebP" if data else "it is empty"
        raise RummiError(f"{name} cannot be opened as a picture: {cause}") from None
    except Exception as error:
        raise RummiError(f"{name} is cut off or damaged ({' '.join(str(error).split())})") from None


def _smaller(image: Image.Image, name: str) -> Image.Image:
    if Image.getmodebase(image.mode) == "L":
        raise _no_colors(name)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    small = (image if image.mode == mode else image.convert(mode)).reduce(max(max(image.size) // _ENOUGH, 1))
    flat = Image.new("RGB", small.size, OUTSIDE)
    flat.paste(small, mask=small if mode == "RGBA" else None)
    flat.getexif()[0x0112] = image.getexif().get(0x0112, 1)  # which way is up
    return flat


def _too_large(name: str) -> RummiError:
    return RummiError(f"{name} is too large: the limit is {MOST_PIXELS // 10**6} megapixels")


def _no_colors(name: str) -> RummiError:
    return RummiError(f"{name} is in greyscale, so the tiles' colours cannot be told")
