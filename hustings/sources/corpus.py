"""A data folder's manifestos, with an account of every file that was left out."""

import os
from dataclasses import dataclass
from datetime import date
from pathlib import Path

import polars as pl

from hustings.errors import HustingsError
from hustings.files.paths import document_id
from hustings.sources.dataset import DATASET_SCHEMA, find_dataset, read_dataset
from hustings.sources.language import identify_language
from hustings.sources.layout import files_under, find_table, subfolder
from hustings.sources.own import read_document_table
from hustings.sources.parties import PARTIES_SCHEMA, Party, PartyDirectory, add_parties
from hustings.sources.texts import Content, find_downloads, parse_download_name, read_download, read_own_document

_LAYOUT = (
    "Put Manifesto Project downloads in manifesto-project/texts/, named <party>_<yyyymm>.csv or .txt, or list your "
    "own documents in documents.csv with the columns file, party, country and election_date."
)
_NO_DATASET = (
    "No published RILE, so uncoded manifestos neither train the model nor test it. Parties are named by their id, "
    "and elections dated by their month. Add manifesto-project/MPDataset_<version>.csv or .xlsx."
)


@dataclass(frozen=True)
class Corpus:
    """Each manifesto is either in `units`, split by hand, or in `texts`, raw."""

    manifestos: pl.DataFrame
    units: pl.DataFrame
    texts: pl.DataFrame
    dataset: pl.DataFrame
    parties: pl.DataFrame
    skipped: dict[str, str]
    """The reason, by the file's path in the data folder."""
    absent: dict[str, str]
    """The consequence, by the missing input."""


@dataclass(frozen=True)
class _Manifesto:
    path: Path
    party: Party
    election_date: date
    content: Content


def read_corpus(data: Path) -> Corpus:
    """Raises HustingsError if no text is usable, or if the main dataset or the documents table is malformed."""
    if not data.is_dir():
        raise HustingsError(f"{data}: there is no such folder. {_LAYOUT}")
    dataset_path = find_dataset(data)
    dataset = read_dataset(dataset_path)
    parties = dataset.sort("election_date").unique("party", keep="last").select(PARTIES_SCHEMA.names())

    own, own_faults = _read_own(data, parties)
    listed = {path.resolve() for path in (*own_faults, *(manifesto.path for manifesto in own))}
    unlisted = [path for path in find_downloads(data) if path.resolve() not in listed]
    downloads, download_faults = _read_downloads(unlisted, dataset, parties)
    chosen, duplicates = _one_per_id(downloads + own, data)

    in_part = {each.path: each.content.unused for each in chosen.values() if each.content.unused}
    skipped = _reasons(own_faults | download_faults | duplicates | in_part, data)
    if not chosen:
        reasons = "".join(f"\n  {file}: {reason}" for file, reason in list(skipped.items())[:10])
        raise HustingsError(f"{data}: holds no usable text. {_LAYOUT}{reasons}")
    manifestos = _manifestos_table(chosen, dataset, data)
    return Corpus(
        manifestos=manifestos,
        units=_units_table(chosen),
        texts=_texts_table(chosen),
        dataset=dataset.select(DATASET_SCHEMA.names()),
        parties=add_parties(parties, manifestos),
        skipped=skipped,
        absent={} if dataset_path else {"main dataset": _NO_DATASET},
    )


def _read_downloads(
    paths: list[Path], dataset: pl.DataFrame, parties: pl.DataFrame
) -> tuple[list[_Manifesto], dict[Path, str]]:
    directory = PartyDirectory(parties)
    published = {row["manifesto_id"]: row for row in dataset.iter_rows(named=True)}
    elections = dataset["country", "election_date"].sort("election_date", descending=True).iter_rows()
    election_days = {(country, day.replace(day=1)): day for country, day in elections}
    manifestos, faults = [], {}
    for path in paths:
        try:
            party_id_cmp, month = parse_download_name(path)
            content = read_download(path)
        except HustingsError as error:
            faults[path] = str(error)
            continue
        if row := published.get(path.stem):
            party, day = Party(*(row[field] for field in Party._fields)), row["election_date"]
        else:
            party = directory.by_id(party_id_cmp)
            day = election_days.get((party.country, month), month)
        manifestos.append(_Manifesto(path, party, day, content))
    return manifestos, faults


def _read_own(data: Path, parties: pl.DataFrame) -> tuple[list[_Manifesto], dict[Path, str]]:
    table = find_table(data, "documents")
    rows = read_document_table(table, parties).rows() if table else []
    manifestos, faults = [], {}
    for file, *party, day in rows:
        try:
            manifestos.append(_Manifesto(Path(file), Party(*party), day, read_own_document(Path(file))))
        except HustingsError as error:
            faults[Path(file)] = str(error)
    used = {path.resolve() for path in (*faults, *(manifesto.path for manifesto in manifestos))}
    for path in files_under(subfolder(data, "documents")):
        if path.resolve() not in used:
            faults[path] = "is not listed in documents.csv, which gives a document's party and election."
    return manifestos, faults


def _one_per_id(manifestos: list[_Manifesto], data: Path) -> tuple[dict[str, _Manifesto], dict[Path, str]]:
    """Of files with the same id, hand codes win over bare units, and those over raw text."""
    chosen: dict[str, _Manifesto] = {}
    duplicates = {}
    for manifesto in sorted(manifestos, key=lambda each: (not each.content.coded, each.content.units is None)):
        kept = chosen.setdefault(document_id(manifesto.path), manifesto)
        if kept is not manifesto:
            duplicates[manifesto.path] = f"is a duplicate: {_relative(kept.path, data)} has the same id and is used."
    return dict(sorted(chosen.items())), duplicates


def _manifestos_table(chosen: dict[str, _Manifesto], dataset: pl.DataFrame, data: Path) -> pl.DataFrame:
    riles = dict(dataset["manifesto_id", "rile_published"].iter_rows())
    rows = [
        {
            "manifesto_id": manifesto_id,
            **manifesto.party._asdict(),
            "election_date": manifesto.election_date,
            "language": identify_language(manifesto.content.text),
            "coded": manifesto.content.coded,
            "rile_published": riles.get(manifesto_id),
            "source_file": _relative(manifesto.path, data),
            "empty_rows": manifesto.content.empty_rows,
        }
        for manifesto_id, manifesto in chosen.items()
    ]
    return pl.DataFrame(rows, schema_overrides={"party_id_cmp": pl.Int64, "rile_published": pl.Float64})


def _units_table(chosen: dict[str, _Manifesto]) -> pl.DataFrame:
    none = pl.DataFrame(schema={"text": pl.String, "code": pl.String})
    return pl.concat(
        (none if each.content.units is None else each.content.units).select(
            manifesto_id=pl.lit(manifesto_id), position=pl.int_range(pl.len()), text="text", cmp_code="code"
        )
        for manifesto_id, each in chosen.items()
    )


def _texts_table(chosen: dict[str, _Manifesto]) -> pl.DataFrame:
    rows = [
        (name, each.content.text, list(each.content.heading_edges))
        for name, each in chosen.items()
        if each.content.units is None
    ]
    return pl.DataFrame(
        rows, schema={"manifesto_id": pl.String, "text": pl.String, "heading_edges": pl.List(pl.Int64)}, orient="row"
    )


def _reasons(faults: dict[Path, str], data: Path) -> dict[str, str]:
    # Messages begin with the file's path, which would make the table differ from one machine to the next.
    rows = [(_relative(path, data), fault.removeprefix(str(path)).lstrip(":, ")) for path, fault in faults.items()]
    return dict(sorted(rows))


def _relative(path: Path, data: Path) -> str:
    # A name from an old archive may not be UTF-8, which a frame cannot hold.
    return os.fsencode(os.path.relpath(path, data)).decode(errors="replace")
