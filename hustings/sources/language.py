"""A document's language, from its own text."""

import unicodedata
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from py3langid.langid import LanguageIdentifier

UNDETERMINED = "und"

_PASSAGES = 12
_PASSAGE_LENGTH = 400


def identify_language(text: str) -> str:
    """The ISO 639-1 code of the text's main language, or "und" for a text with no letters."""
    sample = " ".join(_sample(unicodedata.normalize("NFC", text)).split()).lower()
    if not any(character.isalpha() for character in sample):
        return UNDETERMINED
    return _identifier().classify(sample)[0]


def _sample(text: str) -> str:
    """Passages from the whole length, so that a contents page or a foreword in another language cannot decide."""
    if len(text) <= _PASSAGES * _PASSAGE_LENGTH:
        return text
    step = len(text) // _PASSAGES
    return " ".join(text[start : start + _PASSAGE_LENGTH] for start in range(0, step * _PASSAGES, step))


@cache
def _identifier() -> LanguageIdentifier:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE)
    # The model also knows dialects that have no ISO 639-1 code.
    identifier.set_languages([label for label in identifier.labels if len(label) == 2])
    return identifier
