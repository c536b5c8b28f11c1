"""Made-up editions of the game: the faces of their tiles."""

import colorsys
import math
from collections.abc import Sequence
from functools import cache
from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont

Color = tuple[int, int, int]

WIDTH = 96  # of a face, in pixels
# For each colour's letter, the ranges of hue in degrees, of saturation and of brightness.
INKS = {
    "k": ((0, 360), (0, 0.25), (0.02, 0.24)),
    "b": ((204, 236), (0.6, 1), (0.42, 0.92)),
    "o": ((23, 52), (0.68, 1), (0.78, 1)),
    "r": ((-16, 6), (0.68, 1), (0.55, 0.98)),
    "g": ((100, 158), (0.55, 1), (0.33, 0.72)),
    "m": ((272, 318), (0.55, 1), (0.42, 0.85)),
    "c": ((178, 199), (0.6, 1), (0.42, 0.88)),
}
# Printed jokers, which are in the font Symbola.
EMBLEMS = "☺☻☀★✿♣♛🌞🌝🌛🌚🤡🃟😀😉😎😈🎭👺👹🎅🐱🍀"
MARKS = ["none"] * 5 + ["logo"] * 4 + ["dimple", "dimple", "dot", "ring", "shape"]


def hsv(hue: float, saturation: float, brightness: float) -> Color:
    red, green, blue = colorsys.hsv_to_rgb(hue / 360 % 1, saturation, brightness)
    return round(255 * red), round(255 * green), round(255 * blue)


def shaded(color: Color, factor: float) -> Color:
    red, green, blue = (min(round(channel * factor), 255) for channel in color)
    return red, green, blue


@cache
def font(name: str | None, size: int = 64) -> ImageFont.FreeTypeFont:
    """An installed font by its file's name, or the one that comes with Pillow."""
    return ImageFont.truetype(name, size) if name else ImageFont.load_default(size)


@cache
def glyph(text: str, font_name: str | None, stroke: int = 0) -> Image.Image:
    """Render the text as a mask, cropped to its bounding box."""
    mask = Image.new("L", (80 * len(text) + 60, 130))
    ImageDraw.Draw(mask).text((20, 20), text, 255, font(font_name), stroke_width=stroke)
    return mask.crop(mask.getbbox())


class Edition:
    """A random tile design. Its attributes can be changed until `face` is first called."""

    def __init__(self, rng: Random, fonts: Sequence[str | None] = (None,), emblems: str | None = None) -> None:
        self.rng, self.emblems, self.font = rng, emblems, rng.choice(fonts)
        self.aspect = rng.uniform(1.25, 1.55)
        tint = rng.choice([rng.uniform(0, 0.05), rng.uniform(0.05, 0.22), rng.uniform(0, 0.35)])
        self.body = hsv(rng.uniform(34, 56), tint, rng.uniform(0.86, 1))
        self.inks = {letter: hsv(*(rng.uniform(*span) for span in spans)) for letter, spans in INKS.items()}
        self.stroke = rng.choice([0, 0, 1, 1, 2, 2] if self.font else [1, 2])
        fills = rng.random() < 0.2
        self.sign_height = rng.uniform(0.42, 0.68) if fills else rng.uniform(0.23, 0.4)  # as shares of the tile's
        self.sign_y = rng.uniform(0.4, 0.5) if fills else rng.uniform(self.sign_height / 2 + 0.08, 0.38)
        self.sign_width = rng.uniform(0.72, 0.9) if fills else rng.uniform(0.56, 0.86)  # at most
        self.stretch, self.spacing = rng.uniform(0.72, 1.15), rng.randint(1, 9)
        self.has_plain_one = rng.random() < 0.15
        self.six_mark = rng.choice(["line", "line", "dot"] if self.sign_y > 0.45 else [None] * 4 + ["line", "dot"])
        self.mark = "none" if fills else rng.choice(MARKS)
        self.has_bowl, self.has_rim = not fills and rng.random() < 0.45, rng.random() < 0.3
        self.radius, self.edge = rng.uniform(3, 15), rng.uniform(0.68, 0.95)
        self.gloss: tuple[int, int] | None = None  # the side of each stroke that catches the light
        self._blank: Image.Image | None = None
        self._faces: dict[str | None, Image.Image] = {}

    @property
    def least_shown(self) -> float:
        """The share of a tile's height, from the top, that is enough to read its number."""
        return max(self.sign_y + 0.47 * self.sign_height, 0.52)

    def enlarge_numbers(self) -> None:
        """Make this a large-number edition, whose two-digit numbers are narrowed to fit."""
        rng = self.rng
        self.sign_height, self.sign_width = rng.uniform(0.42, 0.62), rng.uniform(0.78, 0.92)
        self.sign_y, self.spacing = self.sign_height / 2 + rng.uniform(0.06, 0.17), rng.randint(1, 5)
        self.has_bowl, self.has_rim, self.mark = False, False, rng.choice(["logo", "logo", "none"])
        self.six_mark = rng.choice([None, None, None, "line"])

    def face(self, name: str | None) -> Image.Image:
        """A tile such as "r7" from above, with transparent corners. `None` lies face down."""
        if name not in self._faces or name == "j":
            self._faces[name] = self._back() if name is None else self._front(name)
        return self._faces[name]

    def _plate(self) -> Image.Image:
        height = round(WIDTH * self.aspect)
        plate = Image.new("RGBA", (WIDTH, height), (*self.body, 0))
        box = (0, 0, WIDTH - 1, height - 1)
        ImageDraw.Draw(plate).rounded_rectangle(box, self.radius, self.body, shaded(self.body, self.edge), 3)
        return plate

    def _back(self) -> Image.Image:
        plate, rng = self._plate(), self.rng
        if rng.random() < 0.5:
            color = rng.choice([shaded(self.body, 0.8), shaded(self.body, 0.9), self.inks[rng.choice("kbr")]])
            logo = glyph(rng.choice(["Rummy", "Original", "Tiles"]), self.font).resize((70, 18))
            _stamp(plate, logo.rotate(rng.choice([0, 90, 55]), expand=True), color, 0.5)
        return plate

    def _blank_front(self) -> Image.Image:
        plate, rng = self._plate(), self.rng
        pen, height = ImageDraw.Draw(plate), plate.height
        dark, light = shaded(self.body, rng.uniform(0.74, 0.95)), shaded(self.body, 1.06)

        def hollow(y: float, radius: float) -> None:
            box, start = (WIDTH / 2 - radius, y - radius, WIDTH / 2 + radius, y + radius), rng.uniform(0, 360)
            pen.ellipse(box, shaded(self.body, rng.uniform(0.93, 1)), light, 3)
            pen.arc(box, start, start + rng.uniform(140, 360), dark, rng.randint(2, 5))

        if self.has_rim:
            pen.rounded_rectangle((9, 9, WIDTH - 10, height - 10), self.radius, None, dark, 2)
        if self.has_bowl:
            hollow(self.sign_y * height, min(rng.uniform(34, 43), self.sign_y * height - 2))
        if self.mark in ("dimple", "dot", "shape"):
            hollow(0.74 * height, rng.uniform(13, 25))
        if self.mark == "logo":
            color = rng.choice([dark, dark, shaded(self.body, 0.45), self.inks[rng.choice("kbr")]])
            _stamp(plate, glyph("Rummy set", self.font).resize((rng.randint(50, 76), rng.randint(9, 16))), color, 0.83)
        return plate.filter(ImageFilter.BoxBlur(0.7))

    def _front(self, name: str) -> Image.Image:
        self._blank = self._blank or self._blank_front()
        face = self._blank.copy()
        if name == "j":
            side = round(self.rng.uniform(0.52, 0.84) * WIDTH)
            y = max(self.sign_y, (side / 2 + 7) / face.height)
            emblem = self._joker().resize((side, side), Image.Resampling.BOX)
            _stamp(face, emblem, self.inks[self.rng.choice("kkkrrrbogm")], y)
            return face
        ink, sign = self.inks[name[0]], self._number(name[1:])
        height = self.sign_height * face.height
        width = min(sign.width * height / sign.height * self.stretch, self.sign_width * WIDTH)
        sign = sign.resize((max(round(width), 3), round(height)), Image.Resampling.BOX)
        _stamp(face, sign, ink, self.sign_y)
        if self.gloss:
            edge = ImageChops.subtract(sign, ImageChops.offset(sign, *self.gloss), self.rng.uniform(1.3, 4))
            _stamp(face, edge, self.rng.choice([self.body, self.body, shaded(ink, 0.4)]), self.sign_y)
        pen, x, below = ImageDraw.Draw(face), WIDTH / 2, self.sign_y * face.height + height / 2
        if name[1:] in ("6", "9") and self.six_mark == "line":
            pen.rectangle((x - width * 0.45, below + 4, x + width * 0.45, below + 8), ink)
        elif name[1:] in ("6", "9") and self.six_mark == "dot":
            pen.circle((x + width / 2 + 5, below - 3), 4, ink)
        spot = (x, 0.75 * face.height)
        if self.mark in ("dot", "ring"):
            pen.circle(spot, 8 if self.mark == "dot" else 11, ink if self.mark == "dot" else None, ink, 3)
        elif self.mark == "shape":
            pen.regular_polygon((spot, 11), 3 + ord(name[0]) % 4, 60, ink)
        return face

    def _number(self, digits: str) -> Image.Image:
        parts = [glyph(digit, self.font, self.stroke) for digit in digits]
        if self.has_plain_one:
            bar = Image.new("L", (10 + self.stroke, parts[0].height), 255)
            parts = [bar if digit == "1" else part for digit, part in zip(digits, parts, strict=True)]
        gap = self.spacing + 4 * self.has_plain_one
        sign = Image.new("L", (sum(part.width + gap for part in parts) - gap, max(part.height for part in parts)))
        sign.paste(parts[0])
        sign.paste(parts[-1], (sign.width - parts[-1].width, 0))
        return sign

    def _joker(self) -> Image.Image:
        rng = self.rng
        if self.emblems and rng.random() < 0.5:
            return glyph(rng.choice(EMBLEMS), self.emblems, rng.randint(0, 1))
        mask = Image.new("L", (128, 128))
        pen, line, crown = ImageDraw.Draw(mask), rng.randint(4, 9), rng.choice([None, None, "rays", "hat"])
        radius, y = (44, 80 if crown == "hat" else 64) if crown else (62, 64)
        for angle in (step * math.tau / 12 for step in range(12 * (crown == "rays"))):
            pen.line([(64 + far * math.cos(angle), 64 + far * math.sin(angle)) for far in (44, 64)], 255, line + 2)
        for tip in (4, 64, 124) if crown == "hat" else ():
            pen.polygon([(36, 54), (tip, 4), (92, 54)], 255)
        paper, ink = (255, 0) if rng.random() < 0.15 else (0, 255)
        pen.circle((64, y), radius, paper, 255 if rng.random() < 0.9 else 0, line)
        eye, brow, smile = radius * rng.uniform(0.09, 0.18), rng.random() < 0.6, radius * rng.uniform(0.4, 0.65)
        for x in 64 - radius * 0.38, 64 + radius * 0.38:
            pen.ellipse((x - 1.3 * eye, y - radius * 0.22 - eye, x + 1.3 * eye, y - radius * 0.22 + eye), ink)
            if brow:
                pen.arc((x - radius * 0.3, y - radius * 0.6, x + radius * 0.3, y), 200, 340, ink, line - 1)
        if rng.random() < 0.6:
            pen.line([(64, y - radius * 0.2), (58, y + radius * 0.2), (70, y + radius * 0.2)], ink, line - 1)
        rng.choice([pen.arc, pen.chord])((64 - smile, y - radius * 0.2, 64 + smile, y + radius * 0.66), 20, 160, ink)
        pen.arc((64 - smile, y - radius * 0.2, 64 + smile, y + radius * 0.66), 20, 160, ink, line)
        return mask


def _stamp(face: Image.Image, mask: Image.Image, color: Color, y: float) -> None:
    """Print the mask centred horizontally, with its centre a fraction `y` of the way down."""
    face.paste((*color, 255), ((face.width - mask.width) // 2, round(y * face.height - mask.height / 2)), mask)
