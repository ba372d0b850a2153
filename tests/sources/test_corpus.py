from datetime import date

import polars as pl
import pytest

from hustings.errors import HustingsError
from hustings.sources.corpus import read_corpus
from schemas.ingest import HAND_UNITS, MANIFESTOS
from schemas.ingest import TEXTS as RAW_TEXTS

ENGLISH = "We will build more schools and cut taxes for the families who live in small villages."
SWEDISH = "Vi ska bygga fler skolor och sänka skatten för de familjer som bor i små byar."
TEXTS = "manifesto-project/texts"
DATASET_FILE = "manifesto-project/MPDataset_MPDS2024a.csv"
DATASET = """countryname,edate,date,party,partyname,partyabbrev,progtype,rile
Arcadia,04/03/2016,201603,901110,Coast League,CL,1,-10.5
Arcadia,08/03/2020,202003,901110,Green Coast,GC,1,-20.5
Arcadia,08/03/2020,202003,901620,Hill Party,NA,3,15
Borealia,17/09/2018,201809,902320,Harbour Party,HP,99,NA
"""


@pytest.fixture
def read(tmp_path):
    def read(files):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_corpus(tmp_path)

    return read


def test_coded_and_raw_downloads(read):
    corpus = read(
        {
            DATASET_FILE: DATASET,
            f"{TEXTS}/901110_201603.csv": f'text,cmp_code,eu_code\nSchools,H,NA\n"",NA,NA\n {ENGLISH},506,NA\n',
            f"{TEXTS}/901110_202003.csv": f'text,cmp_code\n"{ENGLISH}\n{ENGLISH}",NA\n',
            f"{TEXTS}/902320_201809.txt": SWEDISH,
        }
    )
    assert corpus.manifestos.drop("rile_published").schema.items() <= MANIFESTOS.schema.items()
    assert corpus.manifestos.drop("party", "party_id_cmp", "source_file").rows() == [
        ("901110_201603", "Coast League", "Arcadia", date(2016, 3, 4), "en", True, -10.5, 1),
        ("901110_202003", "Green Coast", "Arcadia", date(2020, 3, 8), "en", False, -20.5, 0),
        ("902320_201809", "Harbour Party", "Borealia", date(2018, 9, 17), "sv", False, None, 0),
    ]
    assert corpus.units.rows() == [("901110_201603", 0, "Schools", None), ("901110_201603", 1, f" {ENGLISH}", "506")]
    assert corpus.texts.drop("heading_edges").rows() == [
        ("901110_202003", f"{ENGLISH}\n{ENGLISH}"),
        ("902320_201809", SWEDISH),
    ]
    assert corpus.dataset["rile_published"].to_list() == [-10.5, -20.5, None, None]
    assert corpus.parties.row(0) == ("901110", 901110, "Green Coast", "GC", "Arcadia")
    assert not corpus.skipped and not corpus.absent


def test_two_countries_give_the_union_and_language_belongs_to_the_document(tmp_path):
    first = {"901110_202003.txt": ENGLISH, "901620_202003.txt": SWEDISH}
    second = {"902320_202003.txt": ENGLISH}
    tables = []
    for number, files in enumerate([first, second, first | second]):
        (tmp_path / str(number)).mkdir()
        for name, text in files.items():
            (tmp_path / str(number) / name).write_text(text, encoding="utf-8")
        tables.append(read_corpus(tmp_path / str(number)).manifestos)
    assert tables[2].equals(pl.concat(tables[:2]))
    assert tables[2]["language"].to_list() == ["en", "sv", "en"]


def test_a_manifesto_that_the_dataset_lacks(read):
    corpus = read({DATASET_FILE: DATASET, "texts/901999_202003.txt": ENGLISH, "texts/901110_202411.txt": ENGLISH})
    assert corpus.manifestos["party_name", "country", "election_date", "rile_published"].rows() == [
        ("Green Coast", "Arcadia", date(2024, 11, 1), None),
        ("901999", "Arcadia", date(2020, 3, 8), None),
    ]
    assert "901999" in corpus.parties["party"]


def test_only_texts_are_required(read):
    corpus = read({"901110_202003.txt": ENGLISH, "11999_202209.txt": SWEDISH, "README.md": "Notes"})
    assert corpus.manifestos["country"].to_list() == ["Sweden", "Country 901"]
    assert list(corpus.absent) == ["main dataset"]
    assert corpus.units.schema.items() <= HAND_UNITS.schema.items() and corpus.texts.schema == RAW_TEXTS.schema
    assert not corpus.skipped


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("plan.txt", ENGLISH, "is not named <party>_<yyyymm>"),
        ("901620_202013.txt", ENGLISH, "is not named <party>_<yyyymm>"),
        ("901620_202003.dta", ENGLISH, "is of an unknown type"),
        ("901620_202003.txt", b"\0\1\2", "is binary"),
        ("901620_202003.txt", " \n", "is empty"),
        ("901620_202003.txt", "N/A\n", "is empty"),
        ("901620_202003.csv", "text,cmp_code\n", "is empty"),
        ("901620_202003.csv", 'text,cmp_code\n"",504\n', "is empty"),
        ("901620_202003.csv", "text,cmp_code\nWords,999\n", "line 2: '999' is not"),
        ("901110_202003.TXT", ENGLISH, f"is a duplicate: {TEXTS}/901110_202003.csv"),
    ],
)
def test_a_bad_file_is_skipped_with_its_reason(read, name, content, reason):
    corpus = read({f"{TEXTS}/901110_202003.csv": f"text,code\n{ENGLISH},506\n", f"{TEXTS}/{name}": content})
    assert corpus.manifestos["manifesto_id", "coded"].rows() == [("901110_202003", True)]
    [(file, given)] = corpus.skipped.items()
    assert file == f"{TEXTS}/{name}" and given.startswith(reason)


def test_no_usable_text_explains_the_layout_and_the_faults(read):
    with pytest.raises(HustingsError, match=r"(?s)no usable text.*manifesto-project/texts/.*plan\.txt: is not named"):
        read({"texts/plan.txt": ENGLISH})


def test_the_newest_dataset_is_used_even_as_a_workbook(read, tmp_path):
    newer = pl.read_csv(DATASET.replace("-20.5", "-30.5").encode(), null_values="NA", try_parse_dates=True)
    newer.write_excel(tmp_path / "MPDataset_MPDS2025a.xlsx")
    corpus = read({DATASET_FILE: DATASET, "901110_202003.txt": ENGLISH})
    assert corpus.manifestos["election_date", "rile_published"].rows() == [(date(2020, 3, 8), -30.5)]


@pytest.mark.parametrize(
    ("good", "bad", "message"),
    [
        ("-20.5", "-205", "line 3: rile -205.0 is outside"),
        ("201603", "2016", "line 2: date 2016 is not a month"),
        ("901620", "901110", "line 4: party 901110 has a second row"),
        ("rile", "score", "no column named 'rile'"),
    ],
)
def test_a_malformed_dataset_stops_the_run(read, good, bad, message):
    with pytest.raises(HustingsError, match=message):
        read({DATASET_FILE: DATASET.replace(good, bad), "901110_202003.txt": ENGLISH})


def test_own_documents(read):
    rows = ["dawn.txt,Dawn", "texts/coast.csv,green coast", "gone.pdf,Dawn"]
    corpus = read(
        {
            DATASET_FILE: DATASET,
            "documents.csv": "file,party,country,election_date\n" + "".join(f"{r},Arcadia,2024-03-04\n" for r in rows),
            "documents/dawn.txt": ENGLISH,
            "documents/stray.txt": ENGLISH,
            "texts/coast.csv": f"text\n{ENGLISH}\n{ENGLISH}\n",
        }
    )
    assert corpus.manifestos["manifesto_id", "party", "party_id_cmp", "source_file"].rows() == [
        ("coast", "901110", 901110, "texts/coast.csv"),
        ("dawn", "Arcadia: Dawn", None, "documents/dawn.txt"),
    ]
    assert (corpus.units.height, corpus.texts["manifesto_id"].to_list()) == (2, ["dawn"])
    assert list(corpus.skipped) == ["documents/stray.txt", "gone.pdf"]
    assert corpus.parties.row(-1) == ("Arcadia: Dawn", None, "Dawn", None, "Arcadia")


def test_a_country_has_one_spelling(read):
    corpus = read({DATASET_FILE: DATASET.replace("Arcadia", "ARCADIA\xa0", 1), "901110_201603.txt": ENGLISH})
    assert corpus.dataset["country"].to_list() == ["Arcadia"] * 3 + ["Borealia"]


def test_a_table_that_is_hardly_coded_counts_as_uncoded(read):
    corpus = read({f"{TEXTS}/901110_201603.csv": f"text,cmp_code\n{ENGLISH},605\n" + f"{ENGLISH},\n" * 29})
    assert (corpus.manifestos["coded"].item(), len(corpus.units), corpus.units["cmp_code"].count()) == (False, 30, 0)
    assert "only 1 of its 30 rows" in "".join(corpus.skipped.values())


def test_a_title_row_over_a_whole_text_is_raw_text(read):
    corpus = read({f"{TEXTS}/901110_201603.csv": f"text,cmp_code\nOur plan,\n{ENGLISH * 20},\n"})
    assert corpus.texts["text"].to_list() == [f"Our plan\n\n{ENGLISH * 20}"]


def test_hidden_files_are_passed_over(read):
    litter = [
        f"{TEXTS}/.DS_Store",
        f"{TEXTS}/~$901110_201603.xlsx",
        f"{TEXTS}/.old/901110_202003.txt",
        "documents/.keep",
    ]
    corpus = read({f"{TEXTS}/901110_201603.txt": ENGLISH, **dict.fromkeys(litter, ENGLISH)})
    assert (corpus.manifestos["manifesto_id"].to_list(), corpus.skipped) == (["901110_201603"], {})
