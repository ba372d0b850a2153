import pytest

from hustings.errors import HustingsError
from hustings.files.units import read_units


def units(tmp_path, content):
    (tmp_path / "a.csv").write_text(content, encoding="utf-8")
    return read_units(tmp_path / "a.csv")


def test_headings_have_no_code_and_handbook_5_becomes_4(tmp_path):
    codes = ["H", "504", "605.1", "605.2", "000", "NA"]
    table = units(tmp_path, "text,cmp_code\n" + "".join(f"Words.,{code}\n" for code in codes))
    assert table["code"].to_list() == [None, "504", "605", "000", "000", None]


def test_codes_are_never_taken_for_numbers(tmp_path):
    table = units(tmp_path, "text,cmp_code\na,000\n" + "b,504\n" * 200 + "c,605.1\nd,H\n")
    assert table["code"].to_list() == ["000", *["504"] * 200, "605", None]


def test_a_row_with_no_text_is_kept(tmp_path):
    table = units(tmp_path, 'content,code,eu_code\n a ,504.0,NA\n" ",NA,NA\n,,\n')
    assert table.rows() == [(2, " a ", "504"), (3, "", None)]


def test_the_code_column_is_optional(tmp_path):
    assert units(tmp_path, "Sentence\nOne, two.\n").rows() == [(2, "One, two.", None)]
    assert units(tmp_path, "Sentence\n").is_empty()


def test_the_first_bad_code_is_named(tmp_path):
    with pytest.raises(HustingsError, match=r"a\.csv, line 3: '999' is not"):
        units(tmp_path, "text,code\na,504\nb,999\nc,998\nd,999\n")


def test_only_real_four_digit_codes_are_read(tmp_path):
    assert units(tmp_path, "text,code\na,4011\nb,7062\n")["code"].to_list() == ["000", "000"]
    with pytest.raises(HustingsError, match="'6051' is not a Manifesto Project code"):
        units(tmp_path, "text,code\na,6051\n")


@pytest.mark.parametrize(
    "content",
    [
        "text,Manifesto ID\nOne.,a\nTwo.,a\nThree.,b\nFour.,b\n",
        "text,party\nOne.,Coast\nTwo.,Hill\nThree.,COAST\nFour.,Hill\n",
        f"doc_id,text\na,{'More ferries. ' * 90}\nb,{'Fewer ferries. ' * 90}\n",
    ],
)
def test_the_rows_of_several_documents_are_not_pooled(tmp_path, content):
    with pytest.raises(HustingsError, match="holds 2 documents"):
        units(tmp_path, content)


def test_one_document_may_be_named_and_its_sentences_numbered(tmp_path):
    assert len(units(tmp_path, "doc_id,party,text\na.1,Coast,One.\na.2,COAST,Two.\na.3,,Three.\n,Caost,Four.\n")) == 4
