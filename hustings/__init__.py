"""Election manifestos to coded sentences and party positions, and headlines to sentiment toward each candidate."""

import importlib
import os
from typing import TYPE_CHECKING, Any

from hustings.errors import HustingsError

if TYPE_CHECKING:
    from hustings.analysis.api import Analysis, analyze
    from hustings.headlines.api import score_headlines
    from hustings.headlines.scores import HeadlineScores

__all__ = ["Analysis", "HeadlineScores", "HustingsError", "analyze", "score_headlines"]

# These libraries report usage unless told not to, and read the setting when they are imported.
os.environ.update(
    DO_NOT_TRACK="1",
    DVC_NO_ANALYTICS="1",
    GX_ANALYTICS_ENABLED="false",
    HF_HUB_DISABLE_TELEMETRY="1",
    RAY_USAGE_STATS_ENABLED="0",
    PREFECT_SERVER_UI_SHOW_PROMOTIONAL_CONTENT="false",
    OPENVINO_TELEMETRY_OPTOUT="1",
    PREFECT_SERVER_ANALYTICS_ENABLED="false",
    PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY="false",
)


def __getattr__(name: str) -> Any:
    """Import the models only when they are asked for."""
    if name not in __all__:
        raise AttributeError(f"module 'hustings' has no attribute {name!r}")
    package = "analysis" if name in ("Analysis", "analyze") else "headlines"
    return getattr(importlib.import_module(f"hustings.{package}.api"), name)
