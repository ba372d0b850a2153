"""A contract as a Great Expectations suite. Importing this takes seconds, so it waits until a table is written."""

import os
from collections.abc import Iterator
from functools import cache
from itertools import chain
from typing import NamedTuple

import great_expectations as gx
import great_expectations.expectations as gxe
import polars as pl
from great_expectations.core.batch_definition import BatchDefinition
from great_expectations.data_context.types.base import ProgressBarsConfig
from great_expectations.expectations.expectation import Expectation

from hustings.files.write import write_json
from hustings.workspace.layout import RUN_VARIABLE, RUNS
from schemas.contract import Contract


class Breach(NamedTuple):
    rule: str
    columns: list[str]
    rows: list[int]


def suite(contract: Contract) -> gx.ExpectationSuite:
    expectations = []
    for expectation, rule, columns in _expectations(contract):
        expectation.meta = {"rule": rule, "columns": columns}
        expectations.append(expectation)
    return gx.ExpectationSuite(name=contract.path, expectations=expectations)


def breaches(contract: Contract, frame: pl.DataFrame) -> list[Breach]:
    # Great Expectations reads pandas only, and would take NaN for a missing value. Of free text it needs only the gaps.
    read = {*contract.key, *chain(*contract.ascending)}
    read |= {name for name, column in contract.columns.items() if column.values or column.pattern}
    free_text = pl.selectors.string() - pl.selectors.by_name(read)
    table = frame.with_columns(pl.selectors.float().fill_nan(float("inf")), free_text.str.len_bytes()).to_pandas()
    batch = _batches().get_batch({"dataframe": table})
    validation, found = batch.validate(suite(contract), result_format="BOOLEAN_ONLY"), []
    if run := os.environ.get(RUN_VARIABLE):
        # For the monitor. In this form a result holds no value of the table.
        write_json(validation.to_json_dict(), RUNS / run / "checks" / f"{contract.name}.json")
    for result in validation.results:
        if not result.success and (config := result.expectation_config):
            detail = batch.validate(config.to_domain_obj(), result_format="COMPLETE").result
            rows = [int(row) for row in detail.get("unexpected_index_list", [])]
            found.append(Breach(config.meta["rule"], config.meta["columns"], rows))
    return found


def _expectations(contract: Contract) -> Iterator[tuple[Expectation, str, list[str]]]:
    key = list(contract.key)
    unique = (
        gxe.ExpectCompoundColumnsToBeUnique(column_list=key)
        if len(key) > 1
        else gxe.ExpectColumnValuesToBeUnique(column=key[0])
    )
    yield unique, f"Rows must be unique on {', '.join(key)}", key
    if contract.min_rows:
        rule = f"There must be {contract.min_rows} or more rows"
        yield gxe.ExpectTableRowCountToBeBetween(min_value=contract.min_rows), rule, []
    for low, high in contract.ascending:
        ordered = gxe.ExpectColumnPairValuesAToBeGreaterThanB(
            column_A=high, column_B=low, or_equal=True, ignore_row_if="either_value_is_missing"
        )
        yield ordered, f"Column {low} must not exceed {high}", [low, high]
    for name, column in contract.columns.items():
        if not column.nullable:
            yield gxe.ExpectColumnValuesToNotBeNull(column=name), f"Column {name} must not be empty", [name]
        if column.between:
            least, most = column.between
            bounds = f"be {least} or more" if most is None else f"lie between {least} and {most}"
            within = gxe.ExpectColumnValuesToBeBetween(column=name, min_value=least, max_value=most)
            yield within, f"Column {name} must {bounds}", [name]
        if column.values:
            listed = gxe.ExpectColumnValuesToBeInSet(column=name, value_set=list(column.values))
            yield listed, f"Column {name} must hold one of its listed values", [name]
        if column.pattern:
            matches = gxe.ExpectColumnValuesToMatchRegex(column=name, regex=column.pattern)
            yield matches, f"Column {name} must match {column.pattern}", [name]


@cache
def _batches() -> BatchDefinition:
    context = gx.get_context(mode="ephemeral")
    context.variables.progress_bars = ProgressBarsConfig(globally=False)
    asset = context.data_sources.add_pandas("hustings").add_dataframe_asset("table")
    return asset.add_batch_definition_whole_dataframe("whole")
