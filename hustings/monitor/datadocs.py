"""Great Expectations' Data Docs, rendered when they are asked for.

Its renderer makes the content. Its own page frame loads scripts and styles from CDNs, so ours takes its place.
"""

import json
from collections.abc import Mapping

from bs4 import BeautifulSoup
from markupsafe import Markup

from hustings.monitor.checks import Check
from hustings.monitor.markup import TEMPLATES


def index_page(run: str, checks: Mapping[str, Check]) -> str:
    """`checks` is keyed by the address of each one's page."""
    return TEMPLATES.get_template("docs-index.html").render(run=run, checks=checks)


def table_page(run: str, check: Check, back: str) -> str:
    sections = _sections(run, check) if check.expectations else []
    return TEMPLATES.get_template("docs-table.html").render(run=run, check=check, back=back, sections=sections)


def _sections(run: str, check: Check) -> list[Markup]:
    from great_expectations.core.expectation_validation_result import expectationSuiteValidationResultSchema
    from great_expectations.render.renderer import ValidationResultsPageRenderer
    from great_expectations.render.view import DefaultJinjaSectionView

    validation = expectationSuiteValidationResultSchema.load(json.loads(check.file.read_bytes()))
    validation.meta["run_id"] = {"run_name": run, "run_time": validation.meta["batch_markers"]["ge_load_time"]}
    validation.meta["batch_kwargs"] = {"data_asset_name": f"{check.table}.parquet"}
    document = ValidationResultsPageRenderer(run_info_at_end=True).render(validation).to_json_dict()
    view = DefaultJinjaSectionView()
    return [
        _without_links(view.render({"section": section, "section_loop": {"index": index}}))
        for index, section in enumerate(document["sections"], 1)
    ]


def _without_links(section: str) -> Markup:
    """They lead to parts of a Data Docs site that we do not have."""
    soup = BeautifulSoup(section, "html.parser")
    for link in soup.find_all("a"):
        link.unwrap()
    return Markup(soup)
