"""Read the data folder."""

import polars as pl

from hustings.files.write import write_json
from hustings.settings import Settings
from hustings.sources.corpus import read_corpus
from hustings.sources.dictionaries import find_vector_files, read_dictionaries
from hustings.sources.elections import describe
from hustings.sources.origin import origin
from hustings.workspace.layout import DATA
from schemas import files, ingest
from tasks.stage import start


def run(_: Settings) -> None:
    corpus = read_corpus(DATA)
    manifestos = ingest.MANIFESTOS.write(describe(corpus.manifestos, corpus.units))
    ingest.HAND_UNITS.write(corpus.units.join(manifestos, on="manifesto_id", validate="m:1"))
    ingest.TEXTS.write(corpus.texts)
    ingest.DATASET.write(corpus.dataset.rename({"rile_published": "rile_hand"}))
    ingest.PARTIES.write(corpus.parties)
    dictionaries = ingest.DICTIONARIES.write(read_dictionaries(DATA))
    ingest.VECTOR_FILES.write(find_vector_files(DATA))
    absent = corpus.absent.rows()
    if dictionaries.is_empty():
        absent.append(("dictionaries", "Word vectors are aligned on words spelt alike, and the map is not tested."))
    ingest.ABSENT.write(pl.DataFrame(absent, schema=ingest.ABSENT.schema, orient="row"))
    ingest.SKIPPED.write(corpus.skipped)
    write_json(origin(DATA), files.ORIGIN)
    print(f"Read {len(manifestos)} manifestos, {manifestos['coded'].sum()} of them coded.")
    for file, reason in corpus.skipped.rows():
        print(f"Skipped {file}: {reason}")
    for source, consequence in absent:
        print(f"Left out: {source}. {consequence}")


if __name__ == "__main__":
    start(run)
