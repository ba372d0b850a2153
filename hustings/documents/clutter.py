"""Which elements of a page are no part of its text."""

import re

from bs4 import Tag

HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
HIDDEN = "hidden elements"

_NAVIGATION_ROLES = {"navigation", "banner", "contentinfo", "search", "dialog", "alertdialog", "doc-toc"}
_NAVIGATION_NAMES = {
    "nav", "navbar", "navigation", "menu", "footer", "site-footer", "breadcrumb", "cookie-banner", "modal",
}  # fmt: skip
_HIDDEN_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_HIDDEN_CLASSES = {"hidden", "sr-only", "visually-hidden", "screen-reader-text"}
# Under a heading or a button, fewer hidden words are likelier a form's message.
_CHAPTER_WORDS = 25
_PANEL_NAME = re.compile(r"accordion|collaps|(?<![a-z])(?:tab|toggle)[-_]*(?:pane|content)", re.IGNORECASE)


def word_count(tag: Tag) -> int:
    return len(tag.get_text(" ").split())


def reason_to_drop(tag: Tag, page_words: int) -> str | None:
    # Scripts reveal a hidden body once they have run, and frameworks hang any class on it.
    if tag.name in ("html", "body", "main"):
        return None
    if tag.name in ("nav", "footer", "dialog") or tag.get("role") in _NAVIGATION_ROLES:
        return "navigation and footers"
    if _NAVIGATION_NAMES & {*tag.get_attribute_list("class"), tag.get("id")}:
        return "navigation and footers"
    if _is_hidden(tag, page_words) and not _is_folded(tag):
        return HIDDEN
    if tag.name in ("del", "s", "strike"):
        return "struck-out passages"
    if tag.name in ("a", "sup") and _is_note_mark(tag):
        return "footnote marks"
    return None


def _is_hidden(tag: Tag, page_words: int) -> bool:
    classes = set(tag.get_attribute_list("class"))
    # In "hidden md:block", the second class shows the element on all but the smallest screens.
    by_class = classes & _HIDDEN_CLASSES and not any(":" in name for name in classes)
    # While a cookie dialog is open, the whole page behind it is marked so.
    unspoken = tag.get("aria-hidden") == "true" and 2 * word_count(tag) < page_words
    return bool(tag.has_attr("hidden") or unspoken or by_class or _HIDDEN_STYLE.search(str(tag.get("style", ""))))


def _is_folded(tag: Tag) -> bool:
    """Manifestos on the web often fold their chapters away in panels, which open on a click."""
    if tag.get("role") in ("region", "tabpanel") or tag.get("hidden") == "until-found":
        return True
    if tag.name not in ("div", "section", "article", "dd"):
        return False
    if any(map(_PANEL_NAME.search, tag.get_attribute_list("class"))):
        return True
    handle = tag.find_previous_sibling()
    while handle is not None:
        if handle.has_attr("aria-expanded"):
            return True
        if handle.name in (*HEADINGS, "button", "dt"):
            return word_count(tag) >= _CHAPTER_WORDS
        handle = children[0] if len(children := handle.find_all(recursive=False, limit=2)) == 1 else None
    return False


def _is_note_mark(tag: Tag) -> bool:
    link = tag if tag.name == "a" else tag.a
    if link is None or not str(link.get("href", "")).startswith("#"):
        return False
    return re.fullmatch(r"\[\d+\]|[↑↩¶#]\ufe0e?" + (r"|\d+" if tag.name == "sup" else ""), tag.text.strip()) is not None
