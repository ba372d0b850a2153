"""Tell a team how a run ended. The addresses are secrets, so they come from the environment and are never shown."""

import os
from pathlib import Path

import httpx
from tenacity import Retrying, retry_if_exception_type, stop_after_attempt, wait_exponential

from hustings.workspace.records import RunRecord

WEBHOOK_VARIABLE, HEARTBEAT_VARIABLE = "HUSTINGS_WEBHOOK_URL", "HUSTINGS_HEARTBEAT_URL"


def tell(record: RunRecord, workspace: Path) -> str | None:
    """The webhook hears of each failure, and the heartbeat of each scheduled success. Returns what went wrong."""
    failed = record.status in ("failed", "killed")
    variable = WEBHOOK_VARIABLE if failed else HEARTBEAT_VARIABLE
    if not (url := os.environ.get(variable, "").strip()) or not (failed or record.kind == "scheduled"):
        return None
    summary = f"Hustings run {record.id} in {workspace.name}: {record.status}. {record.message}".strip()
    body = {
        # Slack and Mattermost show `text`, and would take <...> in a file's name for a link or a mention.
        "text": summary.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"),
        **record.model_dump(mode="json", include={"id", "status", "message", "published", "prefect_url"}),
    }
    retrying = Retrying(
        stop=stop_after_attempt(3),
        wait=wait_exponential(0.5),
        retry=retry_if_exception_type(httpx.HTTPError),
        reraise=True,
    )
    try:
        retrying(lambda: httpx.post(url, json=body, timeout=10).raise_for_status())
    except httpx.HTTPStatusError as error:
        return f"{variable} answered with status {error.response.status_code}."
    # The last two come from proxy and certificate settings that httpx cannot use.
    except (httpx.HTTPError, httpx.InvalidURL, ValueError, ImportError, OSError) as error:
        return f"{variable} could not be reached ({type(error).__name__})."
    return None
