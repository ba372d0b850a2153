"""The workspace's tables as the manifesto experiments read them. No DVC stage: the trials have a cache of their own."""

import hashlib
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

from hustings.experiments.split import Corpus
from hustings.experiments.study import Sources
from hustings.files.hashes import file_sha256
from hustings.files.origin import Origin
from hustings.settings import AlignSettings
from schemas import files
from schemas.ingest import DATASET, DICTIONARIES, MANIFESTOS, VECTOR_FILES
from schemas.link import COALITIONS, EXPERTS
from schemas.units import UNITS
from tasks.align import aligned

STAGES = ("ingest", "link", "boundaries", "segment", "encode")


def sources(align: AlignSettings) -> Sources:
    # By content, since the same table is other bytes under another version of polars.
    corpus = _corpus()
    labels = corpus.manifestos.select("manifesto_id", "language", "rile_hand")
    return Sources(
        corpus=_corpus,
        word_vectors=partial(_word_vectors, align),
        digests={
            "corpus": _digest(labels, corpus.units, file=files.ENCODER),
            "word_vectors": _digest(DICTIONARIES.read(), VECTOR_FILES.read()),
        },
        dataset=DATASET.read(),
        coalitions=COALITIONS.read(),
        experts=EXPERTS.read(),
        invented=Origin.read(files.ORIGIN).invented,
    )


def _digest(*tables: pl.DataFrame, file: Path | None = None) -> str:
    digest = hashlib.sha256(file_sha256(file).encode() if file else b"")
    for table in tables:
        for part in table.iter_slices():
            digest.update(part.write_csv().encode())
    return digest.hexdigest()


def _corpus() -> Corpus:
    units, manifestos = UNITS.read().drop("start", "end", "heading"), MANIFESTOS.read()
    codes = units.group_by("manifesto_id").agg(hand_codes=pl.count("cmp_code"))
    return Corpus(
        manifestos.join(codes, on="manifesto_id", validate="1:1", maintain_order="left"),
        units.join(manifestos["manifesto_id", "language"], on="manifesto_id", validate="m:1", maintain_order="left"),
        np.load(files.VECTORS, mmap_mode="r"),
    )


def _word_vectors(settings: AlignSettings, units: pl.DataFrame) -> tuple[pl.DataFrame, np.ndarray]:
    return aligned(units, settings)[:2]
