"""What the words of a block, apart from its type, say about its role."""

import re
import unicodedata

from hustings.text.clean import BULLETS, OTHER_STOPS

# A middle dot is a bullet only at the start of a block: Catalan has it inside words.
BULLET_SIGNS = f"{BULLETS}∙·"

_CLOSERS = r"""[\s"'”’“»«」』）)\]]*$"""
_SENTENCE_END = re.compile(rf"[.!?…{OTHER_STOPS}]{_CLOSERS}")
_CLAUSE_END = re.compile(rf"[.!?…:;{OTHER_STOPS}]{_CLOSERS}")
# A title may be a question.
_NO_TITLE_END = re.compile(rf"(?![？؟])[.!:;,{OTHER_STOPS}]{_CLOSERS}")
# Pledges are often set without a full stop, but seldom without "we", or the ending of a verb that stands for it.
_PLEDGE = re.compile(
    r"(?:we|wir|nous|wij|vi|nosotros|vamos|noi|θα|\w{3,}(?:[ae]mos|iamo|remo|imy|[ij]emy|íme|ujeme))\b(?:\S*\s+\S+){3}"
    r"|(?:\S+\s+){3,}\w+c[ae]ğ[ıi]z$",
    re.IGNORECASE,
)
_CAPTION = re.compile(
    r"(?:sources?|quellen?|bron|fuente|fonte|kilde|källa|lähde|photo|foto)\s*:"
    r"|(?:fig\.|figure|figura|figuur|table|tabelle|tabel|tabla|tableau|abbildung|chart|gráfico|graphique)"
    r"\s*\d+\s*[.:–—-]",
    re.IGNORECASE,
)
_IMPRINT = re.compile(
    r"(?:Promoted|Printed|Published|Authorised)(?: (?:and|&) \w+)? by\b|©|Impressum\b|Herausgeber\w*:|ISBN\b"
    r"|V\. ?i\. ?S\. ?d\. ?P"
)
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u2060\ufeff]")
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}


def one_line(text: str) -> str:
    """The text with single spaces, ligatures spelt out and nothing invisible."""
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", text).translate(_LIGATURES).split()))


def ends_sentence(text: str) -> bool:
    return _SENTENCE_END.search(text[-8:]) is not None


def ends_clause(text: str) -> bool:
    return _CLAUSE_END.search(text[-8:]) is not None


def could_be_title(text: str, max_words: int) -> bool:
    """Whether text that stands out is a title, and not a pledge or the lead-in to a list."""
    return len(text.split()) <= max_words and not _NO_TITLE_END.search(text) and not _PLEDGE.match(text)


def is_caption(text: str) -> bool:
    return _CAPTION.match(text) is not None


def is_apparatus(text: str) -> bool:
    """Whether the text is a caption, an imprint or bare figures."""
    if not any(map(str.isalpha, text)):
        return True
    return len(text) < 400 and (is_caption(text) or _IMPRINT.match(text) is not None)
