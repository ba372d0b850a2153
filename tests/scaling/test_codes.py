import polars as pl
import pytest

from hustings.scheme.codes import recode
from hustings.scheme.scales import hand_rile


@pytest.mark.parametrize(
    ("spellings", "code"),
    [
        (["504", "504.0", " 504 ", "per504"], "504"),
        (["201.1", "201,2", "201_1", "201.10"], "201"),
        (["000", "0", "0.0", "202.2", "605.2", "703.2", "4012"], "000"),
        (["H", "h", "NA", "n.a.", "", None], None),
    ],
)
def test_spellings(spellings, code):
    assert {recode(spelling) for spelling in spellings} == {code}


@pytest.mark.parametrize("spelling", ["999", "50", "welfare", "504.12"])
def test_anything_else_is_refused(spelling):
    with pytest.raises(ValueError, match="not a Manifesto Project code"):
        recode(spelling)


@pytest.mark.parametrize(("extra", "expected"), [(["504"], 0), ([], 100 / 3)])
def test_headings_stay_out_of_rile_and_opposed_subcodes_count_as_000(extra, expected):
    codes = pl.DataFrame({"code": [recode(code) for code in ["H", "605.1", "605.2", "000", "NA", *extra]]})
    assert codes.select(hand_rile(pl.col("code"))).item() == pytest.approx(expected)
