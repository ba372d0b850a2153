from datetime import date

import polars as pl
import pytest

from hustings.errors import HustingsError
from hustings.sources.own import read_coalition_table, read_document_table
from hustings.sources.parties import PARTIES_SCHEMA

PARTIES = pl.DataFrame(
    [
        ("901110", 901110, "Grüne Küste", "GK", "Arcadia"),
        ("901320", 901320, "Harbour Party", "HP", "Arcadia"),
        ("901620", 901620, "Hill Party", "HP", "Arcadia"),
        ("902110", 902110, "New Age", "NA", "Borealia"),
    ],
    schema=PARTIES_SCHEMA,
    orient="row",
)


def documents(tmp_path, *rows):
    (tmp_path / "documents.csv").write_text("\n".join(["file,party,country,election_date", *rows]), encoding="utf-8")
    return read_document_table(tmp_path / "documents.csv", PARTIES)


def coalitions(tmp_path, *rows):
    (tmp_path / "coalitions.csv").write_text("\n".join(["coalition,party,country,start_date,arena", *rows]))
    return read_coalition_table(tmp_path / "coalitions.csv", PARTIES)


@pytest.mark.parametrize("name", ["901110", "901110.0", "grune kuste", " GRÜNE\xa0KÜSTE ", "gk"])
def test_a_known_party_by_id_name_or_abbreviation(tmp_path, name):
    table = documents(tmp_path, f"a.pdf,{name},arcadia,2024-03-04")
    assert table.rows() == [(str(tmp_path / "a.pdf"), "901110", 901110, "Grüne Küste", "Arcadia", date(2024, 3, 4))]


def test_new_parties_have_one_spelling_and_belong_to_a_country(tmp_path):
    rows = ["a,Dawn,Arcadia", "b,DAWN,arcadia", "c,GK,Borealia", "d,NA,Borealia", "e,Dawn,UK"]
    table = documents(tmp_path, *(f"{row},2024-03-04" for row in rows))
    assert table["party"].to_list() == [*["Arcadia: Dawn"] * 2, "Borealia: GK", "902110", "United Kingdom: Dawn"]


def test_files_are_found_in_the_documents_folder_whatever_their_case(tmp_path):
    (tmp_path / "documents").mkdir()
    (tmp_path / "documents" / "Plan.txt").touch()
    for name in ("plan.TXT", "documents\\Plan.txt", "C:\\Users\\me\\Plan.txt"):
        assert documents(tmp_path, f"{name},GK,Arcadia,2024-03-04")["file"][0] == str(tmp_path / "documents/Plan.txt")


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("b.txt,HP,Arcadia,2024-03-04", r"could be 901320 \(Harbour Party\) or 901620"),
        ("b.txt,902110,Arcadia,2024-03-04", "belongs to 'Borealia'"),
        ("b.txt,,Arcadia,2024-03-04", "party is missing"),
        ("b.txt,GK,Arcadia,03/04/2024", "day or the month first"),
        ("b.txt,GK,Arcadia,0226-03-04", "not between 1800 and 2100"),
        ("a.pdf,GK,Arcadia,2024-03-04", "same name"),
    ],
)
def test_an_unclear_row_is_refused(tmp_path, row, message):
    with pytest.raises(HustingsError, match=f"line 3: .*{message}"):
        documents(tmp_path, "a.txt,GK,Arcadia,2020-01-01", row)


def test_tables_with_no_rows(tmp_path):
    assert documents(tmp_path).is_empty()
    assert coalitions(tmp_path).is_empty()


def test_only_european_coalitions_span_countries(tmp_path):
    table = coalitions(
        tmp_path,
        "Unity,GK,Arcadia,2020-01-01,",
        "unity,Dawn,Arcadia,2021-01-01,National",
        "Unity,NA,Borealia,2020-01-01,",
        "Coast,GK,Arcadia,2019-07-02,European",
        "Coast,NA,Borealia,2019-07-02,european",
    )
    assert table.rows() == [
        ("Arcadia: Unity", "national", date(2020, 1, 1), "901110"),
        ("Arcadia: Unity", "national", date(2021, 1, 1), "Arcadia: Dawn"),
        ("Borealia: Unity", "national", date(2020, 1, 1), "902110"),
        ("Coast", "european", date(2019, 7, 2), "901110"),
        ("Coast", "european", date(2019, 7, 2), "902110"),
    ]


def test_an_unknown_arena_is_refused(tmp_path):
    with pytest.raises(HustingsError, match="line 2: arena 'regional'"):
        coalitions(tmp_path, "Unity,GK,Arcadia,2020-01-01,regional")


@pytest.mark.parametrize("name", ["Harbor Party", "Harbour Praty", "harbour partyy"])
def test_a_misspelt_party_is_named_with_the_way_to_declare_a_new_one(tmp_path, caplog, name):
    table = documents(tmp_path, f"a,{name},Arcadia,2024-03-04", f"b,{name},Arcadia,2020-03-04")
    (warning,) = caplog.messages
    assert "line 2" in warning
    assert "Did you mean 'Harbour Party' (901320)?" in warning
    assert f"write it as 'Arcadia: {name}'" in warning
    assert table["party"].to_list() == [f"Arcadia: {name}"] * 2


def test_a_coalition_member_is_checked_too(tmp_path, caplog):
    coalitions(tmp_path, "Unity,Grune Kuse,Arcadia,2020-01-01,")
    assert "901110" in caplog.text


def test_no_warning_for_a_declared_party_an_unlike_name_or_another_country(tmp_path, caplog):
    rows = ["a,arcadia: Harbor Party,Arcadia", "b,Harbor Party,Arcadia", "c,Dawn,Arcadia", "d,Harbor Party,Borealia"]
    table = documents(tmp_path, *(f"{row},2024-03-04" for row in [*rows, "e,901111,Arcadia"]))
    assert table["party"].to_list()[:3] == [*["Arcadia: Harbor Party"] * 2, "Arcadia: Dawn"]
    assert not caplog.messages


def test_a_misspelt_country_is_refused_unless_its_party_is_declared_new(tmp_path):
    with pytest.raises(HustingsError, match=r"line 2: country 'Arcdia' is unknown\. Did you mean 'Arcadia'"):
        documents(tmp_path, "a,GK,Arcdia,2024-03-04")
    table = documents(tmp_path, "a,Arcdia: GK,Arcdia,2024-03-04", "b,Dawn,Arcdia,2024-03-04")
    assert table["party"].to_list() == ["Arcdia: GK", "Arcdia: Dawn"]


def test_two_terms_under_one_name_are_refused_and_an_unknown_member_is_named(tmp_path, caplog):
    with pytest.raises(HustingsError, match="line 3: coalition 'Unity' has this party with two dates"):
        coalitions(tmp_path, "Unity,GK,Arcadia,2005-01-01,", "Unity,GK,Arcadia,2018-01-01,")
    assert len(coalitions(tmp_path, *["Unity,XYZ,Arcadia,2005-01-01,"] * 2)) == 1
    assert "no manifesto is known of Arcadia: XYZ" in caplog.text
