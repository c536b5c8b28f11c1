"""Render synthetic photos of tiles."""

import cmath
import io
import math
from collections.abc import Sequence
from random import Random

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from rummisolve.photo.frames import Floats, size_of

from .backgrounds import any_color, background, noise
from .editions import Color, Edition, shaded
from .labelled import Labelled, frame_of
from .layouts import Laid, Names, at_any_angle, in_front_of, in_lines, on_a_rack


def table(seed: int, sets: Sequence[Names], size: tuple[int, int] = (1600, 1200)) -> Labelled:
    """Render these sets, all in view, in a random edition and light. The font is one that training never uses."""
    rng = Random(seed)
    edition = Edition(rng)
    laid = rng.choice([in_lines, at_any_angle])(rng, sets, edition.aspect)
    return photograph(rng, edition, laid, size, tilt=rng.uniform(0, 45), turn=rng.gauss(0, 8) + rng.choice([0, 180]))


def rack(seed: int, tiles: Names, size: tuple[int, int] = (1200, 900), sets: Sequence[Names] = ()) -> Labelled:
    """Render a rack with two or three tiers, alone or in front of these `sets`. Every other one has large numbers."""
    rng = Random(seed)
    edition, length = Edition(rng), math.ceil(len(tiles) / rng.choice([2, 3]))
    if seed % 2:
        edition.enlarge_numbers()
    tiers = [tiles[start : start + length] for start in range(0, len(tiles), length)]
    laid = on_a_rack(rng, tiers, edition.aspect, edition.least_shown + 0.04)
    if sets:
        laid = in_front_of(rng, rng.choice([in_lines, at_any_angle])(rng, sets, edition.aspect), laid)
    return photograph(rng, edition, laid, size, tilt=rng.uniform(0, 40), turn=rng.gauss(0, 10))


def photograph(
    rng: Random,
    edition: Edition,
    laid: Sequence[Laid],
    size: tuple[int, int],
    *,
    tilt: float = 0,
    turn: float = 0,
    zoom: float = 0.88,
    empty_photos: Sequence[Image.Image] = (),
    cloth: Image.Image | None = None,
) -> Labelled:
    """Render the `laid` tiles. `tilt` is in degrees from straight above, and a `zoom` above 1 cuts tiles off."""
    half = complex(0.5, edition.aspect / 2)
    around = np.array([-half, half.conjugate(), half, -half.conjugate()])
    flat = np.array([tile.centre + around * cmath.rect(1, tile.angle) for tile in laid])
    camera = _Camera(flat, size, math.radians(tilt), math.radians(turn), zoom, rng.uniform(1.1, 2.2))
    thickness = rng.uniform(0.1, 0.28)
    tops, feet = camera.see(flat, thickness), camera.see(flat, 0)
    picture = cloth.resize(size) if cloth else background(rng, size, empty_photos)
    side, board = None, None
    for tier in dict.fromkeys(tile.tier for tile in laid):
        own = [index for index, tile in enumerate(laid) if tile.tier == tier]
        if tier is not None and not board:
            board = _Rack(rng, laid, edition.aspect, camera)
            board.draw_steps(picture)
        _cast_shadows(rng, picture, feet[own])
        side = side or shaded(edition.body, rng.uniform(0.6, 0.92))
        for index in sorted(own, key=lambda index: tops[index, :, 1].mean()):  # the far ones first
            _lay(picture, edition.face(laid[index].name), tops[index], (feet[index] - tops[index]).mean(axis=0), side)
        if board:
            board.draw_lip(picture, tier, thickness)
    frames = [_upper_part(frame_of(top), tile) for top, tile in zip(tops, laid, strict=True)]
    return Labelled(_lit(rng, picture), [tile.name for tile in laid], frames, edition.sign_y)


def _upper_part(frame: Floats, tile: Laid) -> Floats:
    """A tile's frame covers only what is in view of it, as the outlines in real photos do."""
    centre, right, up = frame
    return np.array([centre + (1 - tile.shown) * up * math.copysign(1, math.cos(tile.angle)), right, tile.shown * up])


class _Rack:
    def __init__(self, rng: Random, laid: Sequence[Laid], aspect: float, camera: "_Camera") -> None:
        self.rng, self.aspect, self.camera = rng, aspect, camera
        self.tiles = [tile for tile in laid if tile.tier is not None]
        self.color = shaded(any_color(rng), rng.choice([rng.random(), 0.2]))
        along = [tile.centre.real for tile in self.tiles]
        self.ends = min(along) - rng.uniform(0.6, 2.5), max(along) + rng.uniform(0.6, 2.5)
        self.lip = max(tile.shown for tile in self.tiles) - 0.5

    def _draw(self, picture: Image.Image, tier: int, top: float, bottom: float, height: float) -> None:
        """Draw a band along a tier, from `top` to `bottom` in tile heights below its middle."""
        first, *_, last = [tile for tile in self.tiles if tile.tier == tier] * 2
        way = (last.centre - first.centre) or 1
        left, right = (first.centre + way / way.real * (end - first.centre.real) for end in self.ends)
        band = np.array([left, right, right, left]) + 1j * self.aspect * np.array([top, top, bottom, bottom])
        seen = self.camera.see(band, height)
        ImageDraw.Draw(picture).polygon(seen.ravel().tolist(), shaded(self.color, self.rng.uniform(0.7, 1.3)))

    def draw_steps(self, picture: Image.Image) -> None:
        for tier in dict.fromkeys(tile.tier for tile in self.tiles):
            self._draw(picture, tier, -0.3, 1, 0)

    def draw_lip(self, picture: Image.Image, tier: int, height: float) -> None:
        self._draw(picture, tier, self.lip, self.lip + self.rng.uniform(0.3, 0.7), height)


class _Camera:
    def __init__(
        self, points: Floats, size: tuple[int, int], tilt: float, turn: float, zoom: float, far: float
    ) -> None:
        self.middle, self.tilt, self.turn = points.mean(), tilt, turn
        self.distance = far * max(2 * np.abs(points - self.middle).max(), 8)
        self.scale, self.shift = 1.0, np.zeros(2)
        seen = self.see(points, 0).reshape(-1, 2)
        low, high = seen.min(axis=0), seen.max(axis=0)
        self.scale = zoom * min(*(size / (high - low)), max(size) / 5 * self.distance)
        self.shift = np.array(size) / 2 - self.scale * (low + high) / 2

    def see(self, points: Floats, height: float) -> Floats:
        points = (points - self.middle) * cmath.rect(1, self.turn)
        depth = self.distance - points.imag * math.sin(self.tilt) - height * math.cos(self.tilt)
        down = points.imag * math.cos(self.tilt) - height * math.sin(self.tilt)
        return np.stack([points.real / depth, down / depth], axis=-1) * self.scale + self.shift


def homography(source: Floats, target: Floats) -> Floats:
    """Return the perspective matrix that maps four points to four others."""
    equations = [
        row
        for (x, y), (u, v) in zip(source, target, strict=True)
        for row in ([x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y])
    ]
    return np.append(np.linalg.solve(equations, np.ravel(target)), 1).reshape(3, 3)


def _cast_shadows(rng: Random, picture: Image.Image, feet: Floats) -> None:
    size, shadows = size_of(frame_of(feet[0])), Image.new("L", picture.size)
    pen, shift = ImageDraw.Draw(shadows), np.array([rng.gauss(0, 0.07), rng.gauss(0, 0.07)]) * size
    darkness = rng.randint(40, 190)
    for foot in feet:
        pen.polygon((foot + shift).ravel().tolist(), darkness)
    picture.paste(0, mask=shadows.filter(ImageFilter.BoxBlur(size * rng.uniform(0.03, 0.12))))


def _lay(picture: Image.Image, face: Image.Image, top: Floats, to_foot: Floats, side: Color) -> None:
    low, high = np.floor(top.min(axis=0)).astype(int) - 1, np.ceil(top.max(axis=0)).astype(int) + 1
    # It is drawn twice as large, for smooth edges.
    face = face.reduce(max(round(face.width / size_of(frame_of(top)) / 2), 1))
    own = np.array([(0, 0), (face.width, 0), face.size, (0, face.height)])
    matrix = homography(2 * (top - low), own).ravel()[:8].tolist()
    size = tuple((2 * (high - low)).tolist())
    seen = face.transform(size, Image.Transform.PERSPECTIVE, matrix, Image.Resampling.BILINEAR).reduce(2)
    steps = math.ceil(np.abs(to_foot).max())
    for step in range(steps, 0, -1):
        picture.paste(side, tuple(np.rint(low + to_foot * step / steps).astype(int).tolist()), seen)
    picture.paste(seen, tuple(low.tolist()), seen)


def _lit(rng: Random, picture: Image.Image) -> Image.Image:
    """Apply random light, shadow, glare, blur and JPEG compression."""
    size, warmth, depth = picture.size, rng.uniform(-0.3, 1) * rng.random(), rng.uniform(0, 0.45)
    shade = noise(rng, size, (3, 3)).point(lambda value: 255 - depth * value)
    if rng.random() < 0.3:  # the shadow of a hand or a phone
        edge = noise(rng, (160, 120), (4, 3)).point(lambda value: 150 if value > 150 else 255)
        shade = ImageChops.multiply(shade, edge.filter(ImageFilter.GaussianBlur(rng.uniform(1, 5))).resize(size))
    gains = min(1 + 0.3 * warmth, 1), 1 - 0.18 * abs(warmth), min(1 - 0.45 * warmth, 1)
    light = Image.merge("RGB", [shade.point(lambda value, gain=gain: value * gain) for gain in gains])
    picture = ImageChops.multiply(picture, light)
    if rng.random() < 0.3:
        strength = rng.uniform(0.5, 1.8)
        glare = noise(rng, size, (6, 5)).point(lambda value: max(value - 185, 0) * strength)
        picture.paste((255, 252, 245), mask=glare)
    picture = picture.filter(ImageFilter.BoxBlur((rng.uniform(0, 0.9), rng.uniform(0, 0.9))))
    picture.save(saved := io.BytesIO(), "JPEG", quality=rng.randint(55, 95))
    return Image.open(saved).convert("RGB")
