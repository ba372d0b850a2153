"""Remove what layout and word processors leave in a text."""

import re
import unicodedata

# Symbol fonts map their bullets to the private-use area.
BULLETS = "•●▪■◼◾◦○‣⁃►▸▶➢➤➔→⇒✓✔☑◆♦❖□❑❯★\ue000-\uf8ff"
DASHES = r"\-–—−*·>"
# Kana and Han, which put no space between words, and their stops.
UNSPACED = "\u3001-\u30ff\u4e00-\u9fff"
# The stops of other scripts, which are never part of an abbreviation.
OTHER_STOPS = "。！？।؟۔։።"
# A hyphen before one of these stands for half a compound ("in- and outpatient") and is no line-end break.
CONJUNCTIONS = ("and", "or", "und", "oder", "sowie", "bzw", "en", "of", "och", "og", "eller", "ja", "tai")

_FIELD_CODE = re.compile(
    r'\bHYPERLINK(?:\s+\\[a-z])?\s+"[^"\n]*"(?:\s+\\[a-z]\s+"[^"\n]*")*|\bPAGEREF\s+\w+(?:\s+\\h)?|\\\* MERGEFORMAT'
)
_INVISIBLE = re.compile("\xad\\s*\n\\s*|[\xad\u200b\u2060\ufeff]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
_PRIVATE_USE = re.compile("[\ue000-\uf8ff]")
_LINE_END_HYPHEN = re.compile(rf"(?<=[^\W\d_])-[ \t]*\r?\n\s*(?!(?:{'|'.join(CONJUNCTIONS)})\b)(\w)")
_UNSPACED_BREAK = re.compile(rf"(?<=[{UNSPACED}])[ \t]*\r?\n(?=[{UNSPACED}])")
_LEADING_BULLET = re.compile(rf"^(?:[{BULLETS}{DASHES}]\s*)+(?=\D)")


def blank_field_codes(text: str) -> str:
    """Replace Word's field codes with spaces, so that offsets into the text still hold."""
    return _FIELD_CODE.sub(lambda match: " " * len(match[0]), text)


def tidy(text: str) -> str:
    """A unit as a reader would type it: on one line, with line-end hyphens mended and no invisible characters."""
    text = _INVISIBLE.sub("", blank_field_codes(text))
    text = _UNSPACED_BREAK.sub("", text)
    text = _LINE_END_HYPHEN.sub(lambda match: match[1] if match[1].islower() else f"-{match[1]}", text)
    text = _PRIVATE_USE.sub("•", _CONTROL.sub(" ", text))
    return unicodedata.normalize("NFC", " ".join(text.split()))


def wording(text: str) -> str:
    """A unit as the encoder reads it: tidied, with no bullet, and not in capitals, which fall apart into letters."""
    text = _LEADING_BULLET.sub("", tidy(text))
    shouted = text.isupper() and " " in text and not any(map(is_caseless, text))
    # Python lowers the Turkish İ to two characters.
    return text.capitalize().replace("i\u0307", "i") if shouted else text


def is_caseless(character: str) -> bool:
    """Whether it is a letter of a script that has no capitals."""
    return unicodedata.category(character) == "Lo" and character not in "ªº"
