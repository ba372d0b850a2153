"""Read the data folder."""

from hustings.errors import HustingsError
from hustings.files.write import write_json
from hustings.params import Settings
from hustings.sources.corpus import read_corpus
from hustings.sources.dictionaries import find_vector_files, read_dictionaries
from hustings.sources.elections import describe
from hustings.sources.origin import origin
from hustings.splitting.selection import is_arrival, of_countries
from hustings.workspace.layout import DATA
from schemas import files, ingest
from tasks.stage import start


def run(settings: Settings) -> None:
    corpus = read_corpus(DATA)
    manifestos = of_countries(describe(corpus.manifestos, corpus.units), settings.corpus.countries, "corpus.countries")
    arrival = is_arrival(settings.period.test_end)
    if manifestos.filter(~arrival).is_empty():
        raise HustingsError("No manifesto has codes or a published RILE to learn from. Use `hustings analyze` instead.")
    # Apart from here on, so that an arrival makes no stage stale before `score`.
    for chosen, table, units, texts in (
        (~arrival, ingest.MANIFESTOS, ingest.HAND_UNITS, ingest.TEXTS),
        (arrival, ingest.ARRIVALS, ingest.ARRIVAL_UNITS, ingest.ARRIVAL_TEXTS),
    ):
        part = table.write(manifestos.filter(chosen))
        units.write(corpus.units.join(part, on="manifesto_id", validate="m:1"))
        texts.write(corpus.texts.join(part, on="manifesto_id", how="semi"))
    ingest.DATASET.write(corpus.dataset.rename({"rile_published": "rile_hand"}))
    ingest.PARTIES.write(corpus.parties)
    dictionaries = ingest.DICTIONARIES.write(read_dictionaries(DATA))
    ingest.VECTOR_FILES.write(find_vector_files(DATA))
    absent = list(corpus.absent.items())
    if dictionaries.is_empty():
        absent.append(("dictionaries", "Word vectors are aligned on words spelt alike, and the map is not tested."))
    ingest.ABSENT.write_rows(absent)
    ingest.SKIPPED.write_rows(corpus.skipped.items())
    write_json(origin(DATA).model_dump(), files.ORIGIN)
    print(f"Read {len(manifestos)} manifestos, {manifestos['coded'].sum()} of them coded.")
    if others := len(corpus.manifestos) - len(manifestos):
        print(f"Left out {others} more, from countries that are not in corpus.countries.")
    if len(corpus.dataset) and (new := sorted(set(manifestos["party"]) - set(corpus.dataset["party"]))):
        print(f"Parties that the main dataset lacks: {', '.join(new)}.")
    for file, reason in corpus.skipped.items():
        print(f"Skipped {file}: {reason}")
    for source, consequence in absent:
        print(f"Left out: {source}. {consequence}")


if __name__ == "__main__":
    start(run)
