"""The synthetic pictures that the networks are trained on."""

from collections.abc import Sequence
from random import Random

from PIL import Image

from .editions import INKS, Edition, hsv, shaded
from .labelled import Labelled
from .layouts import Names, at_any_angle, in_lines, on_a_rack
from .scenes import photograph

# Open fonts, by the Debian package that has them.
FONTS = {
    "fonts-dejavu-core": ["DejaVuSans-Bold.ttf", "DejaVuSans.ttf", "DejaVuSerif-Bold.ttf"],
    "fonts-liberation2": ["LiberationSans-Bold.ttf", "LiberationSans-Regular.ttf", "LiberationSerif-Bold.ttf"],
    "fonts-urw-base35": [
        *("NimbusSans-Bold.otf", "NimbusSans-Regular.otf", "NimbusSansNarrow-Bold.otf", "NimbusSans-BoldItalic.otf"),
        *("URWGothic-Demi.otf", "URWGothic-Book.otf", "URWBookman-Demi.otf"),
        *("C059-Bold.otf", "C059-BdIta.otf", "P052-Bold.otf"),
    ],
    "fonts-comic-neue": ["ComicNeue-Bold.otf"],
    "fonts-quicksand": ["Quicksand-Bold.ttf"],
    "fonts-comfortaa": ["Comfortaa-Bold.ttf"],
    "fonts-league-spartan": ["LeagueSpartan-Bold.otf", "LeagueSpartan-Medium.otf"],
    "fonts-roboto-slab": ["RobotoSlab-Bold.otf"],
    "fonts-open-sans": ["OpenSans-CondBold.ttf", "OpenSans-ExtraBold.ttf"],
    "fonts-lato": ["Lato-Black.ttf", "Lato-Semibold.ttf"],
    "fonts-cabin": ["Cabin-Bold.otf"],
    "fonts-b612": ["B612-Bold.otf"],
    "fonts-inter": ["Inter-Regular.otf", "Inter-Black.otf"],
    "fonts-roboto-unhinted": ["Roboto-Regular.ttf", "RobotoCondensed-Bold.ttf"],
    "fonts-dosis": ["Dosis-Bold.otf"],
    "fonts-linuxlibertine": ["LinBiolinum_RB.otf", "LinLibertine_RB.otf"],
    "fonts-paratype": ["PTN77F.ttf", "PTS75F.ttf"],
    "fonts-clear-sans": ["ClearSans-Bold.ttf"],
    "fonts-bebas-neue": ["BebasNeue-Bold.otf"],
    "fonts-symbola": [],
}
EMBLEMS = "Symbola_hint.ttf"
FACES = [name for names in FONTS.values() for name in names]
_RACKS = 0.3  # their share of the pictures


def draw_example(seed: str, empty_photos: Sequence[Image.Image]) -> Labelled:
    rng = Random(seed)
    edition, kind = Edition(rng, FACES, EMBLEMS), rng.random()
    count = rng.randint(80, 110) if rng.random() < 0.05 else rng.randint(10, 40)
    _vary(rng, edition)
    if kind < _RACKS:
        tiers = [_tiles(rng, rng.randint(3, 10)) for _ in range(rng.choice([1, 2, 2, 3, 3, 4]))]
        laid = on_a_rack(rng, tiers, edition.aspect, edition.least_shown)
    elif kind < _RACKS + 0.12:  # scattered, as the pool is
        laid = at_any_angle(rng, [_tiles(rng, 1, face_down=0.35) for _ in range(count)], edition.aspect)
    else:
        rows = [_tiles(rng, rng.randint(2, 7), rng.choice([0.01] * 15 + [1])) for _ in range(count // 4)]
        laid = rng.choice([in_lines, in_lines, at_any_angle])(rng, rows, edition.aspect)
    size = (1024, 768) if len(laid) > 40 else (608, 456)
    # A rack's tiles lean, so the camera may look at them from any side.
    turn = rng.uniform(0, 360) if kind < _RACKS else rng.gauss(0, 40)
    view = {"tilt": rng.uniform(0, 48 if kind < _RACKS else 55), "turn": turn, "zoom": rng.uniform(0.75, 1.2)}
    return photograph(rng, edition, laid, size, **view, empty_photos=empty_photos)


def _vary(rng: Random, edition: Edition) -> None:
    """Give some editions large or glossy numbers, a burnt orange, or the grey of white tiles in the shade."""
    if rng.random() < 0.25:
        edition.enlarge_numbers()
    if rng.random() < 0.4:
        edition.gloss = rng.randint(-2, 2), rng.choice([-2, -1, 1, 2])
    if rng.random() < 0.25:
        edition.inks["o"] = hsv(rng.uniform(17, 30), rng.uniform(0.7, 1), rng.uniform(0.7, 0.95))
    if rng.random() < 0.2:
        shade = rng.uniform(0.5, 0.9)
        edition.body = hsv(rng.uniform(200, 280), rng.uniform(0, 0.12), shade)
        edition.inks = {letter: shaded(ink, shade) for letter, ink in edition.inks.items()}


def _tiles(rng: Random, count: int, face_down: float = 0.01) -> Names:
    """Return random tiles rather than sets, so that the reader learns nothing from a tile's neighbours."""

    def tile() -> str | None:
        if rng.random() < face_down:
            return None
        letter = rng.choices(list(INKS), [4, 3, 4, 4, 2, 1, 2])[0]
        return "j" if rng.random() < 0.08 else f"{letter}{rng.randint(1, 13)}"

    return [tile() for _ in range(count)]
