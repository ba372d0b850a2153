"""One contract per table: its polars schema, expectation suite and documentation come from a single declaration."""
