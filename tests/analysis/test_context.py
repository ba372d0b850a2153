import polars as pl
import pytest

from hustings.analysis.context import Context
from hustings.analysis.inputs import list_inputs
from hustings.errors import HustingsError
from hustings.sources.own import read_document_table
from hustings.sources.parties import PARTIES_SCHEMA


@pytest.fixture
def parties_of(tmp_path):
    for name, text in {"coast": "Ferries.", "hill": "Roads.", "copy": "Ferries.", "other": "Trams."}.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "plan.txt").write_text(text)
    rows = "".join(f"{name}/plan.txt,{name},Arcadia,2024-03-04\n" for name in ("coast", "hill"))
    (table := tmp_path / "documents.csv").write_text(f"file,party,country,election_date\n{rows}")
    listed = read_document_table(table, PARTIES_SCHEMA.to_frame(), names_are_ids=False)
    context = Context("run", True, [table], listed, pl.DataFrame({"party": ["Arcadia: hill"]}), None, None)
    return lambda *names: context.match(list_inputs([tmp_path / name for name in names])[0])["party"].to_list()


def test_files_of_one_name_are_told_apart_by_their_folders(parties_of, caplog):
    assert parties_of("coast", "hill", "other") == ["Arcadia: coast", "Arcadia: hill"]
    assert caplog.messages == ["Calibrated as new, with no past in the workspace: Arcadia: coast."]


def test_only_a_copy_stands_in_for_a_listed_file(parties_of):
    assert parties_of("copy") == ["Arcadia: coast"]
    with pytest.raises(HustingsError, match="lists none of these files"):
        parties_of("other")
