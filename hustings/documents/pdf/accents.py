"""Put an accent on its letter, where a font draws the two apart, as TeX's first fonts do."""

import re

import pypdfium2 as pdfium

_COMBINING = dict(
    zip("`´ˆ˜¯˘˙¨˚˝ˇ¸", "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327", strict=True)
)
_ACCENT = re.compile(f"[{''.join(_COMBINING)}]")


def join_accents(page: pdfium.PdfTextPage, text: str) -> str:
    """`text` holds the page's characters, and keeps its length. An accent beside a letter is an apostrophe."""
    characters = list(text)
    for match in _ACCENT.finditer(text):
        left, _, right, _ = page.get_charbox(accent := match.start())
        for letter in (accent - 1, accent + 1):
            if 0 <= letter < len(text) and text[letter].isalpha():
                start, _, end, _ = page.get_charbox(letter, loose=True)
                if start < (left + right) / 2 < end:
                    first = min(accent, letter)
                    characters[first : first + 2] = text[letter].replace("ı", "i"), _COMBINING[match[0]]
                    break
    return "".join(characters)
