"""Degrade labelled photos, to simulate worse conditions."""

import io
import math
from collections.abc import Callable
from dataclasses import replace
from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from rummisolve.photo.frames import corners
from training.labelled import Labelled, frame_of
from training.scenes import homography


def _in_light(photo: Labelled, gains: tuple[float, float, float], grain: float) -> Labelled:
    pixels = np.asarray(photo.picture) * gains
    pixels += np.random.default_rng(0).normal(0, grain, pixels.shape)
    return replace(photo, picture=Image.fromarray(pixels.clip(0, 255).astype(np.uint8)))


def _blurred(photo: Labelled) -> Labelled:
    return replace(photo, picture=photo.picture.filter(ImageFilter.GaussianBlur(max(photo.picture.size) / 500)))


def _from_a_chair(photo: Labelled) -> Labelled:
    """Warp the photo as if seen at 45 degrees, from a distance of one and a half times its width."""
    width, height = photo.picture.size
    own = np.array([(0, 0), (width, 0), (width, height), (0, height)], float)
    x, y = (own - own.mean(axis=0)).T
    seen = np.stack([x, y * math.sqrt(0.5)], axis=1) / (1.5 * width - y * math.sqrt(0.5))[:, None]
    seen = (seen - seen.min(axis=0)) * width / np.ptp(seen[:, 0])
    size, back = (width, math.ceil(seen[:, 1].max())), homography(seen, own).ravel()[:8].tolist()
    picture = photo.picture.transform(size, Image.Transform.PERSPECTIVE, back, Image.Resampling.BICUBIC)
    points = [np.c_[corners(frame), np.ones(4)] @ homography(own, seen).T for frame in photo.frames]
    return replace(photo, picture=picture, frames=[frame_of(four[:, :2] / four[:, 2:]) for four in points])


def _halved(photo: Labelled) -> Labelled:
    return replace(photo, picture=photo.picture.reduce(2), frames=[frame / 2 for frame in photo.frames])


CONDITIONS: dict[str, Callable[[Labelled], Labelled]] = {
    "as taken": lambda photo: photo,
    "half the light": lambda photo: _in_light(photo, (0.5, 0.5, 0.5), 3),
    "a warm lamp": lambda photo: _in_light(photo, (1, 0.8, 0.55), 0),
    "blur": _blurred,
    "from 45 degrees": _from_a_chair,
    "half the size": _halved,
}


def as_jpeg(picture: Image.Image) -> bytes:
    picture.save(saved := io.BytesIO(), "JPEG", quality=92)
    return saved.getvalue()


def covered(photo: Labelled, index: int) -> Labelled:
    """Cover one tile with a patch in the colour of skin or of paper."""
    rng, picture = Random(len(photo.names)), photo.picture.copy()
    color = rng.choice([(224, 172, 140), (198, 134, 96), (120, 78, 52), (240, 240, 236), (250, 225, 90)])
    outline = np.array([[1, -1, 1.1], [1, 1.3, 1.1], [1, 1.6, -1.5], [1, -1, -1.5]]) @ photo.frames[index]
    ImageDraw.Draw(picture).polygon(outline.ravel().tolist(), color)
    return replace(photo, picture=picture)
