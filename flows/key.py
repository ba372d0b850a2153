"""Find the key to the Manifesto Project's API."""

import asyncio
import os

from pydantic import SecretStr

from hustings.errors import HustingsError
from hustings.fetching.api import KEY_BLOCK, KEY_VARIABLE


def find_key() -> SecretStr | None:
    """From the environment, or else from a Prefect Secret block."""
    key = os.environ.get(KEY_VARIABLE, "").strip() or _from_block()
    return SecretStr(key) if key else None


def _from_block() -> str:
    # Prefect takes seconds to import, which a key in the environment saves.
    import httpx
    from prefect.blocks.system import Secret
    from prefect.settings import get_current_settings

    from flows.server import prefect_server

    settings = get_current_settings()
    if not settings.api.url and not (settings.home / "prefect.db").exists():
        return ""
    try:
        with prefect_server():
            block: Secret[str] = asyncio.run(Secret.aload(KEY_BLOCK))
    except ValueError:
        return ""
    except (httpx.HTTPError, RuntimeError) as error:
        raise HustingsError(
            f"{KEY_VARIABLE} is not set, and Prefect could not be asked for the block {KEY_BLOCK} "
            f"({type(error).__name__}). Check that its server is running."
        ) from None
    return str(block.get()).strip()
