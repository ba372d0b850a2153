"""Sets of settings that belong together."""

import json
from collections.abc import Iterator

from hustings.params import Settings
from hustings.workspace.create import pipeline_home
from hustings.workspace.layout import PARAMS
from hustings.workspace.params import load_settings


def preset_assignments(name: str, settings: Settings, invented: bool) -> Iterator[str]:
    """`KEY=VALUE` pairs. `default` puts the shipped values back for the keys that `paper` sets."""
    paper = settings.paper.model_dump(mode="json")
    sections = {
        # None of the sample's invented countries is among the paper's.
        "corpus": {"countries": [] if invented else paper["countries"]},
        "period": paper["period"],
        "unit_encoder": {"kind": "words"},
        "train": paper["train"],
        "predict": {"average_folds": False},
        "scale": {"rile_from": "document"},
        "calibrate": {"rules": "literal"},
    }
    chosen = sections if name == "paper" else load_settings(pipeline_home() / PARAMS).model_dump(mode="json")
    for section, values in sections.items():
        yield from (f"{section}.{key}={json.dumps(chosen[section][key])}" for key in values)
