"""What a reader has to know before using a document's numbers."""

from collections.abc import Mapping
from typing import Any

from hustings.analysis.analyzer import MIN_UNITS
from hustings.documents import losses


def notices(document: Mapping[str, Any], dropped: Mapping[str, int]) -> list[str]:
    found = []
    if document["too_short"]:
        found.append(f"Too short to place: {document['units']} scored sentences, where {MIN_UNITS} are needed.")
    if not document["language_trained"]:
        found.append(
            f"The model has no coded training data in this language ({document['language']}), so its codes are less "
            "sure. Check a sample with `hustings audit`."
        )
    if document.get("party", "") is None:
        found.append("Not calibrated: the documents table does not list this file.")
    if document["truncated_units"]:
        found.append(f"Only the start was read of {document['truncated_units']} very long sentences or rows.")
    return found + losses(dropped)
