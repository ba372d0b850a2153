"""Bring a data folder up to date with the sources that the settings select."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from pydantic import SecretStr

from hustings.errors import HustingsError
from hustings.fetching.api import KEY_HELP, Api
from hustings.fetching.folder import open_folder
from hustings.fetching.manifestos import fetch_manifestos
from hustings.fetching.notices import save_terms
from hustings.fetching.others import fetch_file, source_files, to_download_by_hand
from hustings.fetching.outcome import Fetched, IncompleteFetchError, Tally
from hustings.fetching.settings import FetchSettings
from hustings.fetching.transport import QuotaReached, Transport

_FAULTS_SHOWN = 10


def fetch(
    settings: FetchSettings, data: Path, key: SecretStr | None, progress: Callable[[str], None] = lambda _: None
) -> Fetched:
    """The quota is no failure: the next call goes on where this one stopped.

    Raises HustingsError if nothing is selected, and IncompleteFetchError, with what was done, if a delivery failed.
    """
    if not settings.configured:
        raise HustingsError(
            "Nothing is selected to fetch. Choose under `fetch` in params.yaml, or with "
            "--set 'fetch.countries=[Sweden, Spain]' --set 'fetch.sources=[parlgov, partyfacts, ches]'."
        )
    if settings.needs_key and not key:
        raise HustingsError(f"The Manifesto Project's API needs a key. {KEY_HELP}")
    tally = Tally()
    try:
        with open_folder(data, tally) as folder, Transport(settings) as transport:
            save_terms(folder, settings.needs_key)
            if key and settings.needs_key:
                api = Api(transport, settings.addresses.manifesto_project, key)
                with _noting_faults(tally):
                    fetch_manifestos(api, folder, settings, progress)
            for file in source_files(folder.root, settings):
                with _noting_faults(tally):
                    fetch_file(transport, folder, file, progress)
            with _noting_faults(tally):
                tally.by_hand += to_download_by_hand(folder.root)
    except OSError as error:
        raise HustingsError(f"{error.filename or data}: cannot be written ({error.strerror or error}).") from error
    if tally.faults:
        more = [f"And {len(tally.faults) - _FAULTS_SHOWN} more."] if len(tally.faults) > _FAULTS_SHOWN else []
        heading = "The fetch failed. What arrived whole is saved, and the next fetch asks for the rest."
        raise IncompleteFetchError("\n  ".join([heading, *tally.faults[:_FAULTS_SHOWN], *more]), tally.fetched())
    return tally.fetched()


@contextmanager
def _noting_faults(tally: Tally) -> Iterator[None]:
    """One source's failure leaves the others to be fetched."""
    try:
        yield
    except QuotaReached as error:
        tally.quota_reached = True
        tally.notes.append(f"{error} The quota is spent. Fetch again later to get the rest.")
    except HustingsError as error:
        tally.faults.append(str(error))
