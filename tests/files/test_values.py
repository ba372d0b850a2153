from datetime import date
from pathlib import Path

import polars as pl
import pytest

from hustings.errors import HustingsError
from hustings.files.values import parse_dates, parse_integers, parse_numbers


def parse(parser, *cells, **options):
    table = pl.DataFrame({"line": range(2, 2 + len(cells)), "x": cells})
    return parser(table, "x", Path("a.csv"), **options).to_list()


def test_numbers():
    assert parse(parse_numbers, "-1,5", " 12,345 ", "−2", "NA", "", "1e1") == [-1.5, 12.345, -2, None, None, 10]
    assert parse(parse_numbers, "12.345", ".5") == [12.345, 0.5]


@pytest.mark.parametrize("cells", [("1", "1,234"), ("1,5", "1.234"), ("1", "many"), ("1", "inf"), ("1", "1.234,5")])
def test_unclear_numbers_are_refused(cells):
    with pytest.raises(HustingsError, match=f"a.csv, line 3: x '{cells[1]}'"):
        parse(parse_numbers, *cells)


def test_integers():
    assert parse(parse_integers, "11320", "11320.0", "11,320", "11 320", "NA") == [11320] * 4 + [None]
    with pytest.raises(HustingsError, match="not a whole number"):
        parse(parse_integers, "1.5")


@pytest.mark.parametrize(
    "cell",
    [
        *("2024-03-04", "2024/3/4", "20240304", "2024-03-04 00:00:00", "2024-03-04T23:00:00Z", "04.03.2024"),
        *("4 Mar 2024", "04-Mar-2024", "4th March 2024", "March 4, 2024", "45355"),
        *("Mon, 04 Mar 2024 10:00:00 GMT", "Monday 4 March 2024", "March 4, 2024, 10:00 AM"),
    ],
)
def test_clear_dates(cell):
    assert parse(parse_dates, cell, "") == [date(2024, 3, 4), None]


def test_september_may_have_four_letters():
    assert parse(parse_dates, "Sept 9, 2020", "9 Sept. 2020", "9 September 2020") == [date(2020, 9, 9)] * 3


def test_a_month_may_be_named_in_another_language():
    cells = "jueves, 1 de agosto de 2019", "1-ago-2019", "1er août 2019", "1. August 2019", "1 d'agost de 2019"
    assert parse(parse_dates, *cells, "1 augusti 2019", "1. elokuuta 2019") == [date(2019, 8, 1)] * 7


@pytest.mark.parametrize("cell", ["2 listopad 2019", "31 de febrero de 2019", "4 lunes 2019"])
def test_a_name_that_gives_no_one_day_is_refused(cell):
    with pytest.raises(HustingsError, match="YYYY-MM-DD"):
        parse(parse_dates, cell)


def test_the_column_settles_day_and_month():
    assert parse(parse_dates, "03/04/2024", "31/01/2024")[0] == date(2024, 4, 3)
    assert parse(parse_dates, "03/04/2024", "1/31/2024")[0] == date(2024, 3, 4)
    assert parse(parse_dates, "03/03/2024") == [date(2024, 3, 3)]


def test_another_column_settles_day_month_and_century():
    months = pl.Series([202403, 194409])
    assert parse(parse_dates, "03/04/2024", "9/17/44", months=months) == [date(2024, 3, 4), date(1944, 9, 17)]


@pytest.mark.parametrize("others", [(), ("2024-01-31",), ("31/01/2024", "1/31/2024")])
def test_unsettled_day_and_month_are_refused(others):
    with pytest.raises(HustingsError, match="line 2: x '03/04/2024' could have the day or the month first"):
        parse(parse_dates, "03/04/2024", *others)


@pytest.mark.parametrize("cell", ["2024", "202411", "2024-11", "March 2024", "31/02/2024", "13/4/24", "soon"])
def test_partial_and_impossible_dates_are_refused(cell):
    with pytest.raises(HustingsError, match="not a full date"):
        parse(parse_dates, cell)


def test_the_columns_other_months_say_which_language_it_is_in():
    assert parse(parse_dates, "15 listopada 2023", "2 października 2023")[0] == date(2023, 11, 15)
    assert parse(parse_dates, "15 listopada 2023", "2 rujna 2023")[0] == date(2023, 10, 15)
    assert parse(parse_dates, "15 ARALIK 2024") == [date(2024, 12, 15)]


def test_dates_as_news_databases_write_them():
    cells = "January 31, 2024 Wednesday", "1/31/24", "20240131T120000Z", "20240131120000"
    assert parse(parse_dates, *cells, recent=True) == [date(2024, 1, 31)] * 4
    for year_first in ("24-01-15", "24/01/61"):
        with pytest.raises(HustingsError, match="YYYY-MM-DD"):
            parse(parse_dates, year_first, recent=True)
