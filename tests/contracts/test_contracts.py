from datetime import date

import polars as pl
import pytest

from schemas.contract import Column, Contract, ContractError
from schemas.dictionary import contracts, data_dictionary

CONTRACTS = pytest.mark.parametrize("contract", contracts(), ids=lambda contract: contract.path)


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def valid(contract):
    """Two rows that keep the contract."""

    def cells(name, column):
        if column.values:
            return list(column.values)[:2]
        if column.between:
            low = column.between[0]
            return [low, low + 1]
        by_type = {pl.String: ["de", "en"], pl.Boolean: [False, True], pl.Date: [date(2020, 1, 1)] * 2}
        return by_type.get(column.dtype, [[], [0, 1]] if column.dtype.is_nested() else [0, 1])

    return pl.DataFrame({name: cells(name, column) for name, column in contract.columns.items()}, strict=False).cast(
        contract.schema
    )


def breaks(column):
    """Values that a column must refuse."""
    if not column.nullable:
        yield None
    if column.between:
        yield column.between[0] - 1
    if column.values or column.pattern:
        yield "Wrong!"


@CONTRACTS
def test_each_rule_of_each_contract_can_be_broken(contract):
    good = contract.write(valid(contract).reverse())
    assert good.equals(contract.read())
    # The 57 share columns are declared alike, so one stands for all.
    wrong = [
        (name, value)
        for name, column in contract.columns.items()
        if not name.startswith("per") or name == "per101"
        for value in breaks(column)
    ]
    rows = [good[:1].with_columns(pl.lit(value, contract.schema[name]).alias(name)) for name, value in wrong]
    rows += [good[:1].with_columns(good[low][1:]) for low, _ in contract.ascending]
    with pytest.raises(ContractError) as caught:
        contract.write(pl.concat([good, good, *rows]))
    message = str(caught.value)
    assert f"Rows must be unique on {contract.key[0]}" in message
    for name, value in wrong:
        assert f"Column {name} must" in message
        assert f"{name!r}: {value!r}" in message
    for low, high in contract.ascending:
        assert f"Column {low} must not exceed {high}" in message
    assert good.equals(contract.read())


@CONTRACTS
def test_a_missing_column_or_too_few_rows_break_it(contract):
    with pytest.raises(ContractError, match=f"column {contract.key[0]} is missing"):
        contract.write(valid(contract).drop(contract.key[0]))
    if contract.min_rows:
        with pytest.raises(ContractError, match="or more rows"):
            contract.write(valid(contract).clear())


def test_nan_is_no_position_and_offending_rows_are_saved(tmp_path):
    from schemas.ingest import DATASET

    with pytest.raises(ContractError, match=r"rile_hand must lie between -100 and 100\. Offending rows: 1"):
        DATASET.write(valid(DATASET).with_columns(rile_hand=pl.Series([None, float("nan")])))
    assert pl.read_csv(tmp_path / "failures/work-ingest-dataset.csv")["manifesto_id"].to_list() == ["en"]


def test_equal_tables_give_equal_bytes():
    from schemas.ingest import DATASET

    frame = valid(DATASET)
    DATASET.write(frame)
    first = DATASET.file.read_bytes()
    DATASET.write(pl.concat([frame[1:], frame[:1]], rechunk=False))
    assert DATASET.file.read_bytes() == first


def test_the_data_dictionary_is_up_to_date(root):
    assert (root / "docs/data-dictionary.md").read_text() == data_dictionary(), "run `make docs`"


def test_null_integers_and_listed_values_are_checked_and_keep_their_types():
    columns = {
        "id": Column(pl.String, "The key."),
        "seats": Column(pl.Int64, "May be empty.", True, (0, None)),
        "side": Column(pl.String, "May be empty.", True, values=("left", "right")),
    }
    contract = Contract("work/seats", "Invented.", ("id",), columns)
    frame = pl.DataFrame({"id": ["a", "b"], "seats": [None, 2**53 + 1], "side": ["left", None]})
    contract.write(frame)
    assert (contract.read().schema, contract.read().rows()) == (frame.schema, frame.rows())
    with pytest.raises(ContractError, match=r"seats must be 0 or more\. Offending rows: 1\n.*'seats': -1}"):
        contract.write(frame.with_columns(seats=pl.Series([None, -1])))
