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
