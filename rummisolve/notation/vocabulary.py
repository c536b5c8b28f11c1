"""The words for colours and jokers, in lower case and without accents."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeAlias

from ..core.errors import NotationError, brief
from ..core.tiles import COLOR_BY_LETTER

JOKER_NAME = "joker"
Letters: TypeAlias = Mapping[str, str]  # another tool's letter -> a colour, or JOKER_NAME
OUR_LETTERS: Letters = {}

# English, then Dutch, French and Spanish with their endings.
_WORDS = {
    "black": "black blacks blk zwart zwarte noir noire noirs noires negro negra negros negras",
    "blue": "blue blues blu blauw blauwe bleu bleue bleus bleues azul azules",
    "orange": "orange oranges yellow yellows oranje geel gele jaune jaunes naranja naranjas "
    "amarillo amarilla amarillos amarillas anaranjado anaranjada anaranjados anaranjadas",
    "red": "red reds rood rode rooie rouge rouges rojo roja rojos rojas",
    "green": "green greens groen groene vert verte verts vertes verde verdes",
    "magenta": "magenta purple purples violet paars paarse violette violets violettes pourpre pourpres mauve mauves "
    "morado morada morados moradas violeta violetas purpura purpuras lila lilas",
    "white": "white whites wit witte blanc blanche blancs blanches blanco blanca blancos blancas",
    "cyan": "cyan cyaan cian",
    JOKER_NAME: "j * joker jocker jolly wild wildcard comodin j0 0j joker0 joker1 joker2",
}
_GERMAN_STEMS = {
    "black": "schwarz",
    "blue": "blau",
    "orange": "gelb orang orangen orangefarben",
    "red": "rot",
    "green": "grun gruen",
    "magenta": "violett lilan purpurn",
    "white": "weiss",
}
MEANINGS = (
    {word: meaning for meaning, words in _WORDS.items() for word in words.split()}
    | {
        stem + ending: color
        for color, stems in _GERMAN_STEMS.items()
        for stem in stems.split()
        for ending in ("", "e", "er", "es", "en", "em")
    }
    | COLOR_BY_LETTER
)
# Each could be a group of several colours or short for one colour.
ABBREVIATIONS = ("bk", "bl", "or", "org", "gr", "cy", "mg", "pk", "prp")
ANSWERS = dict.fromkeys(("yes", "true", "y", "on", "ja", "oui", "si", "1"), True) | dict.fromkeys(
    ("no", "false", "n", "off", "nee", "nein", "non", "0"), False
)
# The jokers of Twist, by a word that tells each kind.
TWIST_WORDS = {"double": "jd", "mirror": "jm"} | dict.fromkeys(("change", "changer", "changing"), "jc")
_KIND = r"(?:double|mirror(?:ed)?|(?:colou?r[ _-]?)?chang(?:er?|ing))"
_TWIST = re.compile(
    rf"(?i)\b(?:{_KIND}[ _-]?(?:joker|wild)s?|joker[ _-]?{_KIND}(?![ _-]?joker)|joker \({_KIND}\)|{_KIND})(?!\w)"
)


def plain(word: str) -> str:
    """Return the word in lower case and without accents."""
    if word.isascii():
        return word.lower()
    return "".join(char for char in unicodedata.normalize("NFD", word.casefold()) if not unicodedata.combining(char))


@lru_cache(maxsize=1024, typed=True)
def words_in(name: object) -> tuple[str, ...]:
    """The words and numbers of a label or a key, however they are joined: `playOn`, `play_on`, `Play on`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", name[:500]) if isinstance(name, str) else ""
    return tuple(re.findall(r"[^\W\d_]+|\d+", plain(spaced)))


def with_twist_names(text: str) -> str:
    """Replace words such as `double joker` with the tile's name."""

    def name(found: re.Match[str]) -> str:
        if (words := found[0].lower()).endswith("s"):
            raise NotationError(f"{brief(found[0])} does not say how many; write each joker of Twist by itself")
        return next(name for word, name in TWIST_WORDS.items() if word in words)

    return _TWIST.sub(name, text)


def read_letters(value: object) -> Letters:
    """Parse custom colour letters from text such as `b=black u=blue`, or from the equivalent mapping."""
    if value is None:
        return OUR_LETTERS
    pairs: Iterable[tuple[object, object]] = value.items() if isinstance(value, Mapping) else [(None, None)]
    if isinstance(value, str) and len(value) <= 1000:
        pairs = re.findall(r"(?=\S)([^\s=:]*)(?:\s*[=:]\s*(\S*))?", re.sub(r"[,;\"'{}]", " ", value))
    letters: dict[str, str] = {}
    for letter, word in pairs:
        meaning = MEANINGS.get(plain(word)) if isinstance(word, str) and len(word) > 1 else None
        if not isinstance(letter, str) or not letter.isalpha() or meaning is None:
            raise NotationError(f'letters must be like "b=black u=blue", not {brief(value)}')
        if letters.setdefault(plain(letter), meaning) != meaning:
            raise NotationError(f"letters gives {brief(letter)} two meanings")
    return letters
