import csv
from datetime import date

import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from hustings.errors import HustingsError
from hustings.files.tables import read_table

REQUIRED, OPTIONAL = {"text": ["text", "content"]}, {"code": ["cmp_code", "code"]}


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "a.csv").write_bytes(content.encode())
        return read_table(tmp_path / "a.csv", REQUIRED, OPTIONAL)

    return read


@pytest.fixture
def read_workbook(tmp_path):
    def read(*sheets, corner=(0, 0)):
        with xlsxwriter.Workbook(tmp_path / "a.xlsx", {"default_date_format": "dd/mm/yy"}) as workbook:
            for rows in sheets:
                sheet = workbook.add_worksheet()
                for number, row in enumerate(rows):
                    sheet.write_row(corner[0] + number, corner[1], row)
        return read_table(tmp_path / "a.xlsx", REQUIRED, OPTIONAL)

    return read


@pytest.mark.parametrize(
    "content",
    [
        'text,cmp_code\n"Yes, we; can",000\nNo,\n',
        'text;cmp_code\r\n"Yes, we; can";000\r\nNo;\r\n',
        "text\tcmp_code\rYes, we; can\t000\rNo",
        '\ufeffsep=;\ntext;cmp_code\n"Yes, we; can";000\nNo;\n',
        'Text\n\nExported,today\n CMP Code ,Content,\n000,"Yes, we; can",\n,,\n  \n,No,\n',
        'text, cmp_code\n"Yes, we; can", "000"\nNo, \n',
        '"Our plan" for the coast\ntext,code\n"Yes, we; can",000\nNo,\n',
        '```csv\ntext,code\n"Yes, we; can",000\nNo,\n```\n',
        'content,text,code\nx,"Yes, we; can",000\ny,No,\n',
    ],
)
def test_ways_of_saving_one_table(read, content):
    assert read(content).drop("line").rows() == [("Yes, we; can", "000"), ("No", "")]


def test_line_is_where_the_row_starts(read):
    assert read('Title\ntext,code\n"a\nb",1\n\nc,2\n').rows() == [(3, "a\nb", "1"), (6, "c", "2")]


def test_one_column_keeps_its_commas_and_quotation_marks(read):
    table = read('text\nMore, better; sooner\n"Quoted, ""twice""\nover"\n"No" means no\n')
    assert table.rows() == [
        (2, "More, better; sooner", None),
        (3, 'Quoted, "twice"\nover', None),
        (5, '"No" means no', None),
    ]


def test_a_file_that_never_quotes(read):
    assert read('text\tcode\n"No" means no\t605\n')["text"].to_list() == ['"No" means no']


@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(
    st.lists(st.text('ab é,;|\t"\r\n', min_size=1).filter(str.strip), min_size=1, max_size=5),
    st.sampled_from(",;\t|"),
    st.booleans(),
)
def test_what_the_csv_module_writes_comes_back_exactly(tmp_path_factory, texts, separator, with_codes):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    rows = [["text", "code"], *([text, "000"] for text in texts)]
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=separator).writerows(row if with_codes else row[:1] for row in rows)
    assert read_table(path, REQUIRED, OPTIONAL)["text"].to_list() == texts


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("words,code\na,1\n", "no column named 'text' or 'content'. Line 1 has 'words', 'code'"),
        ("text,code,Text\na,1,b\n", "2 columns are named 'text'"),
        ("text,code\na,1\nYes, we can,2\n", "line 3: has 3 cells, but the header has 2"),
        ('text,code\na,1\n"cut sho', "line 3: a quotation mark opens a cell"),
        ('text,code\n"a",1\n"b "c" d",2\n', "line 3: a quotation mark opens a cell"),
    ],
)
def test_refusals_name_the_cause(read, content, message):
    with pytest.raises(HustingsError, match=message):
        read(content)


def test_workbook_with_notes_first_and_an_offset_table(read_workbook):
    rows = [["Title"], ["Text", "Code"], [" a\nb ", 504], [], ["NA", 605.1], [date(2024, 3, 4), "000"]]
    table = read_workbook([["Notes"]], [], rows, corner=(2, 1))
    assert table.rows() == [(5, " a\nb ", "504"), (7, "NA", "605.1"), (8, "2024-03-04 00:00:00", "000")]


def test_two_sheets_with_the_table_are_ambiguous(read_workbook):
    with pytest.raises(HustingsError, match="'Sheet1', 'Sheet2' each hold"):
        read_workbook([["text"], ["a"]], [["text"], ["b"]])


def test_a_cell_cut_short_by_excel_is_refused(read_workbook):
    with pytest.raises(HustingsError, match="line 2: a cell was cut short"):
        read_workbook([["text"], ["a" * 32_767]])


@pytest.mark.parametrize("content", [b"", b"text\na\n", b"PK\x03\x04 damaged"])
def test_a_broken_workbook_is_refused(tmp_path, content):
    (tmp_path / "a.xlsx").write_bytes(content)
    with pytest.raises(HustingsError, match="not a workbook"):
        read_table(tmp_path / "a.xlsx", REQUIRED)


def test_a_quotation_over_several_rows_does_not_swallow_them(read):
    with pytest.raises(HustingsError, match="line 2: a quotation that runs over several lines"):
        read('text\tcode\n"Reform is theft.\t305\nWe will build.\t504\nThey call it reform"\t305\n')
    assert read('text\tcode\n"We will\nbuild."\t504\n')["text"].to_list() == ["We will\nbuild."]
