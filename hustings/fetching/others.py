"""The sources that are plain files at an address, and those that a user must get by hand."""

import re
from collections.abc import Callable, Iterator, Sequence, Sized
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from hustings.errors import HustingsError
from hustings.fetching.checks import check_dictionary, check_table, check_vectors
from hustings.fetching.download import download
from hustings.fetching.folder import Check, DataFolder, digest
from hustings.fetching.outcome import Missing
from hustings.fetching.settings import FetchSettings
from hustings.fetching.transport import Refused, Transport
from hustings.files.text import MAX_BYTES
from hustings.sources import ches, dictionaries, parlgov, parliament, partyfacts
from hustings.sources.layout import find_tables, subfolder

_BY_HAND = {
    "european-parliament/meps.csv: data/meps.all.csv of github.com/TechToThePeople/mep": parliament.find_members,
    "european-parliament/mep_info_26Jul11.xls: Hix, Noury and Roland's list of members": parliament.find_roll,
}


@dataclass(frozen=True)
class SourceFile:
    address: str
    path: Path
    check: Check
    # Files that the pipeline would read in its place.
    rivals: Sequence[Path]
    # A table is revised at its address, and so is compared on each fetch. Other files are fetched once.
    revised: bool = False
    max_bytes: int = MAX_BYTES


def source_files(data: Path, settings: FetchSettings) -> Iterator[SourceFile]:
    addresses = settings.addresses

    def table(address: str, folder: str, name: str, pattern: str, read: Callable[[Path], Sized]) -> SourceFile:
        place = subfolder(data, folder)
        check = partial(check_table, read=read)
        return SourceFile(address, place / f"{name}.csv", check, find_tables(place, pattern), revised=True)

    if "parlgov" in settings.sources:
        yield table(
            addresses.parlgov_cabinets, "parlgov", "view_cabinet", parlgov.CABINETS_NAME, parlgov.read_cabinet_members
        )
        yield table(addresses.parlgov_parties, "parlgov", "view_party", parlgov.PARTIES_NAME, parlgov.read_parties)
    if "partyfacts" in settings.sources:
        read = partial(partyfacts.read_partyfacts, ches=None)
        name = "partyfacts-external-parties"
        yield table(addresses.partyfacts_parties, "partyfacts", name, partyfacts.EXTERNAL_NAME, read)
        yield table(addresses.partyfacts_ches, "partyfacts", "ches", "ches", partial(partyfacts.read_partyfacts, None))
    for address in addresses.ches if "ches" in settings.sources else []:
        name = re.sub(r"[^\w-]+", "_", Path(urlsplit(address).path).stem, flags=re.ASCII) or "ches"
        yield table(address, "ches", name, name, lambda path: ches.read_surveys([path]))
    for language in settings.dictionaries:
        for part, address in (("train", addresses.dictionary_train), ("test", addresses.dictionary_test)):
            path = subfolder(data, "dictionaries") / f"en-{language}.{part}.txt"
            rivals = dictionaries.find_dictionary(data, language, part)
            yield SourceFile(address.replace("{language}", language), path, check_dictionary, rivals)
    for language in settings.vectors:
        yield SourceFile(
            addresses.vectors.replace("{language}", language),
            subfolder(data, "vectors") / f"wiki.{language}.vec",
            check_vectors,
            dictionaries.find_vectors(data, language),
            max_bytes=round(settings.max_vectors_gb * 1e9),
        )


def fetch_file(transport: Transport, folder: DataFolder, file: SourceFile, progress: Callable[[str], None]) -> None:
    name = folder.name(file.path)
    if not folder.wants(file.path, "" if file.revised else file.address, file.rivals):
        return
    progress(f"Downloading {name}.")
    # Under its own name, from which a reader may take the year.
    draft = folder.staging / digest(file.address) / file.path.name
    draft.parent.mkdir(exist_ok=True)
    try:
        download(transport, file.address, draft, file.max_bytes)
    except Refused as error:
        if error.status not in (403, 404, 410):
            raise
        # Publishers move their files. That need not stop the sources that are still there.
        folder.tally.missing.append(Missing(name, str(error)))
        if not file.path.exists():
            folder.tally.by_hand.append(f"{name}: from its publisher, or correct its address in fetch.addresses")
        return
    except HustingsError as error:
        raise HustingsError(f"{name}: {error}") from None
    folder.accept(file.path, draft, file.address, file.check)


def to_download_by_hand(data: Path) -> list[str]:
    return [advice for advice, find in _BY_HAND.items() if find(data) is None]
