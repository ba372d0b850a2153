"""The main dataset, the metadata and the texts, in the files that `ingest` reads."""

import csv
import io
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from contextlib import suppress
from functools import partial
from itertools import batched
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from hustings.errors import HustingsError
from hustings.fetching.api import Api
from hustings.fetching.checks import check_table, check_text
from hustings.fetching.folder import CorruptDelivery, DataFolder, digest
from hustings.fetching.notices import save_citations
from hustings.fetching.outcome import Missing
from hustings.fetching.replies import Document, Rows, Unit
from hustings.fetching.selection import select_documents, select_keys
from hustings.fetching.settings import FetchSettings
from hustings.files.write import write_bytes
from hustings.sources.dataset import (
    DATASET_NAME,
    PARTY_LIST_NAME,
    find_dataset,
    find_versions,
    read_dataset,
    read_party_list,
)
from hustings.sources.layout import subfolder
from hustings.sources.texts import find_downloads

# What other clients have found the API to bear.
_METADATA_KEYS = 50
_TEXT_KEYS = 10

_KNOWN_METADATA = TypeAdapter(dict[str, Document | None])


def fetch_manifestos(api: Api, folder: DataFolder, settings: FetchSettings, progress: Callable[[str], None]) -> None:
    tally, project = folder.tally, subfolder(folder.root, "manifesto-project")
    tally.dataset_version = dataset_version = api.dataset_version(settings.dataset_version)
    tally.corpus_version = corpus_version = api.corpus_version(settings.corpus_version)
    progress(f"Main dataset {dataset_version}, corpus {corpus_version}.")

    table = partial(_fetch_table, folder, dataset_version)
    dataset = table(project / f"MPDataset_{dataset_version}.csv", DATASET_NAME, api.dataset, read_dataset)
    table(project / f"parties_MPDataset_{dataset_version}.csv", PARTY_LIST_NAME, api.parties, read_party_list)
    if (newest := find_dataset(folder.root)) and newest.stem.lower() != dataset.stem.lower():
        tally.notes.append(f"The pipeline reads your {folder.name(newest)}, not {dataset_version}.")

    if not (keys := select_keys(read_dataset(dataset), settings)):
        tally.notes.append("No election of fetch.countries lies between fetch.since and fetch.until.")
    metadata = _fetch_metadata(api, folder, keys, corpus_version)
    documents, missing = select_documents(metadata, settings)
    tally.missing += missing
    rows = [(key, *document.model_dump().values()) for key, document in metadata.items() if document]
    folder.write(project / "metadata.csv", _csv([("key", *Document.model_fields), *rows]))
    save_citations(api, folder, dataset_version, corpus_version, documents.values())

    texts = subfolder(project, "texts")
    stamps = {key: _stamp(document, corpus_version, settings) for key, document in documents.items()}
    wanted = _wanted(folder, texts, documents, stamps)
    faults = len(tally.faults)
    # Until the last text is in, the folder holds no one version.
    if wanted and folder.ledger.corpus_version != corpus_version:
        folder.ledger.corpus_version = None
        folder.save()
    for key, units in _fetch_texts(api, folder, wanted, corpus_version, progress):
        _save_text(folder, texts / f"{key}.csv", documents[key], units, stamps[key])
    if len(tally.faults) == faults:
        folder.ledger.corpus_version = corpus_version
    earlier = [path for path in texts.glob("*.csv") if folder.name(path) in folder.ledger.files]
    if others := sum(path.stem not in documents for path in earlier):
        tally.notes.append(
            f"Texts fetched earlier that are outside this selection or version: {others}. The pipeline reads them "
            f"until you delete them from {folder.name(texts)}."
        )


def _fetch_table(
    folder: DataFolder,
    version: str,
    path: Path,
    pattern: str,
    call: Callable[[str], Rows],
    read: Callable[[Path], Sized],
) -> Path:
    """Returns the file that holds this version, which may be the user's own copy."""
    present = find_versions(folder.root, pattern)
    copies = [other for other in present if version.lower() in other.stem.lower()]
    if folder.wants(path, version, copies):
        folder.write(path, _csv(call(version)), version, partial(check_table, read=read))
    # The pipeline reads the newest version that it finds, which would override a pin.
    for other in present:
        if other not in copies:
            folder.retire(other)
    return path if path.exists() else copies[0]


def _fetch_metadata(api: Api, folder: DataFolder, keys: list[str], version: str) -> dict[str, Document | None]:
    """A released version never changes, so each answer is remembered, and none spends the quota twice."""
    cache = folder.staging / f"metadata-{digest(api.address, version)}.json"
    known: dict[str, Document | None] = {}
    with suppress(FileNotFoundError, ValidationError):
        known = _KNOWN_METADATA.validate_json(cache.read_bytes())
    for chunk in batched([key for key in keys if key not in known], _METADATA_KEYS, strict=False):
        reply = api.metadata(chunk, version)
        # Of several documents for one party and election, one with a usable text comes last and wins.
        documents = sorted(reply.items, key=lambda document: document.why_no_text is None)
        answers = dict.fromkeys(reply.missing_items) | {document.key: document for document in documents}
        known |= {key: answers[key] for key in chunk if key in answers}
        write_bytes(_KNOWN_METADATA.dump_json(known), cache)
        if unanswered := [key for key in chunk if key not in answers]:
            raise CorruptDelivery(f"The metadata is incomplete: it neither has nor misses {', '.join(unanswered)}.")
    return {key: known[key] for key in keys}


def _stamp(document: Document, version: str, settings: FetchSettings) -> str:
    content = document.md5sum_text if settings.trust_checksums and document.md5sum_text else version
    return digest(document.manifesto_id, document.annotations, document.handbook, content)


def _wanted(
    folder: DataFolder, texts: Path, documents: dict[str, Document], stamps: dict[str, str]
) -> dict[str, list[str]]:
    """The keys to download, by manifesto id: the parties of a joint programme share one text."""
    present, wanted = defaultdict(list), defaultdict(list)
    for path in find_downloads(folder.root):
        present[path.stem].append(path)
    for key, document in documents.items():
        if folder.wants(texts / f"{key}.csv", stamps[key], present[key]):
            wanted[str(document.manifesto_id)].append(key)
    return wanted


def _fetch_texts(
    api: Api, folder: DataFolder, wanted: dict[str, list[str]], version: str, progress: Callable[[str], None]
) -> Iterator[tuple[str, list[Unit]]]:
    for number, chunk in enumerate(batched(wanted, _TEXT_KEYS, strict=False)):
        progress(f"Texts: {number * _TEXT_KEYS + len(chunk)} of {len(wanted)}.")
        reply = api.texts(chunk, version)
        delivered = {text.key: text.items for text in reply.items}
        for manifesto_id in chunk:
            for key in wanted[manifesto_id]:
                if manifesto_id in delivered:
                    yield key, delivered[manifesto_id]
                elif manifesto_id in reply.missing_items:
                    folder.tally.missing.append(Missing(key, "the API lists its text as missing"))
                else:
                    folder.tally.faults.append(f"{key}: the delivery is incomplete: it leaves this text out.")


def _save_text(folder: DataFolder, path: Path, document: Document, units: list[Unit], stamp: str) -> None:
    if not (path.exists() or document.annotations or any((unit.text or "").strip() for unit in units)):
        folder.tally.missing.append(Missing(path.stem, "its text is empty"))
        return
    rows = [(unit.text or "", unit.cmp_code, unit.eu_code) for unit in units]
    try:
        check = partial(check_text, coded=bool(document.annotations))
        folder.write(path, _csv([("text", "cmp_code", "eu_code"), *rows]), stamp, check)
    except HustingsError as error:
        folder.tally.faults.append(f"{error} To go on without it, add it to fetch.skip.")


def _csv(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL, lineterminator="\n")
    writer.writerows(["NA" if cell is None else cell for cell in row] for row in rows)
    return text.getvalue().encode()
