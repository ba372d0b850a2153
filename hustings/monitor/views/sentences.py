"""Search, each code's figures, and confusions."""

from functools import partial
from math import ceil

import polars as pl
import streamlit as st

from hustings.evaluation.sentences import code_figures
from hustings.monitor import charts, show
from hustings.monitor.results import CODES, POSITIONS, SENTENCES, Results
from hustings.monitor.sentences import Query, coded_test_units, confusions, search
from hustings.monitor.snapshot import Snapshot
from hustings.scheme.codes import NAMES

_PAGE, _COMMONEST = 50, 20
_FIGURES: dict[str, str | tuple[str, str]] = {
    "code": "Code",
    "hand": "Used by coders",
    "predicted": "Used by the model",
    "precision": ("Precision", "%.3f"),
    "recall": ("Recall", "%.3f"),
    "f1": ("F1", "%.3f"),
}
_NO_TEST = ("The test period has no hand codes", "These figures need a coded manifesto from that period.")


def page(snapshot: Snapshot) -> None:
    if results := show.published(snapshot, "This page will search the coded sentences and show the model's errors."):
        views = {"Search": _search, "Codes": _codes, "Confusions": _confusions}
        show.tabs({title: partial(view, results) for title, view in views.items()})


def _search(results: Results) -> None:
    parties = dict(results.scan(POSITIONS).select("manifesto_id", "party_name").collect().rows())
    words, manifesto, predicted, hand = st.columns([3, 3, 2, 2])
    query = Query(
        words.text_input("Words", placeholder="Matched as typed, in any case"),
        manifesto.selectbox("Manifesto", parties, None, lambda name: f"{parties[name]} · {name}", placeholder="Any"),
        predicted.selectbox("Predicted code", NAMES, None, show.code, placeholder="Any"),
        hand.selectbox("Hand code", NAMES, None, show.code, placeholder="Any"),
        st.checkbox("Only where the model and the coder differ"),
    )
    # A new query has a new key, and so starts at its first page.
    key = f"page of {results.name} {query}"
    offset = (st.session_state.get(key, 1) - 1) * _PAGE
    count, found = search(results.scan(SENTENCES), query, offset, _PAGE)
    if not count:
        show.empty("No sentence matches", "Try fewer words, or clear a filter.")
        return
    show.note(f"Sentences {offset + 1:,} to {offset + len(found):,} of {count:,}")
    rows = (
        (text, show.code(code) + " (heading)" * (not scored), f"{chance:.2f}", show.code(hand), f"{name} #{position}")
        for name, position, text, hand, code, chance, scored in found.rows()
    )
    show.table(("Text", "Predicted code", "Probability", "Hand code", "Unit"), rows, "Sentences")
    if count > _PAGE:
        st.number_input("Page", 1, ceil(count / _PAGE), key=key, width=180)


def _codes(results: Results) -> None:
    if results.has(CODES):
        figures, which = results.read(CODES), "On test sentences that do not occur in training, as in the report."
    else:
        figures = code_figures(coded_test_units(results.scan(SENTENCES)))
        which = "On all coded test sentences. The report leaves out those that also occur in training."
    if figures.is_empty():
        show.empty(*_NO_TEST)
        return
    show.note(which)
    ordered = figures.sort("hand", "code", descending=[True, False])
    show.grid(ordered.with_columns(show.named_codes("code")), _FIGURES, rows=len(NAMES))


def _confusions(results: Results) -> None:
    pairs = confusions(coded_test_units(results.scan(SENTENCES)))
    if pairs.is_empty():
        show.empty(*_NO_TEST)
        return
    pairs = pairs.with_columns(hand=show.named_codes("cmp_code"), predicted=show.named_codes("predicted_code"))
    show.note(f"On all {pairs['units'].sum():,} coded test sentences. A share is of the sentences with that hand code.")
    st.altair_chart(charts.confusion_matrix(pairs))
    st.subheader("The commonest confusions", anchor=False)
    wrong = pairs.filter(pl.col("hand") != pl.col("predicted")).head(_COMMONEST)
    if len(wrong):
        rows = ((*row, f"{share:.1%}") for *row, share in wrong["hand", "predicted", "units", "share"].rows())
        show.table(("Hand code", "Taken for", "Sentences", "Share"), rows, "Confusions")
    else:
        show.note("The model agrees with every hand code.")
