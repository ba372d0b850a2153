"""Which elements of a page are no part of its text."""

import re

from bs4 import Tag

HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
HIDDEN, DIALOGS = "hidden elements", "dialogs"

_NAVIGATION_ROLES = {"navigation", "banner", "contentinfo", "search", "doc-toc"}
_NAVIGATION_NAMES = {"nav", "navbar", "navigation", "menu", "footer", "site-footer", "breadcrumb", "cookie-banner"}
_HIDDEN_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_HIDDEN_CLASSES = {"hidden", "sr-only", "visually-hidden", "screen-reader-text"}
# Fewer hidden words are likelier a label or a form's message.
_CHAPTER_WORDS = 25
_PANEL_NAME = re.compile(r"accordion|collaps|(?<![a-z])(?:tab|toggle)[-_]*(?:pane|content)", re.IGNORECASE)
_FURNITURE_NAME = re.compile(
    r"(?<![a-z])(?:nav|navbar|menu|cookies?|consent|cli|cloned|duplicate)(?![a-z])", re.IGNORECASE
)


def word_count(tag: Tag) -> int:
    return len(tag.get_text(" ").split())


def reason_to_drop(tag: Tag, page_words: int) -> str | None:
    # Scripts reveal a hidden body once they have run, and frameworks hang any class on it.
    if tag.name in ("html", "body", "main"):
        return None
    names = _names(tag)
    if tag.name in ("nav", "footer") or tag.get("role") in _NAVIGATION_ROLES or _NAVIGATION_NAMES & names:
        return "navigation and footers"
    if tag.name == "dialog" or tag.get("role") in ("dialog", "alertdialog") or "modal" in names:
        return DIALOGS
    if _is_hidden(tag, page_words) and not _is_folded(tag):
        return HIDDEN
    if tag.name in ("del", "s", "strike"):
        return "struck-out passages"
    if tag.name in ("a", "sup") and _is_note_mark(tag):
        return "footnote marks"
    return None


def _names(tag: Tag) -> set[str]:
    return {*tag.get_attribute_list("class"), *tag.get_attribute_list("id")}


def _is_hidden(tag: Tag, page_words: int) -> bool:
    classes = set(tag.get_attribute_list("class"))
    # In "hidden md:block", the second class shows the element on all but the smallest screens.
    by_class = classes & _HIDDEN_CLASSES and not any(":" in name for name in classes)
    # This marks icons, but also the slides of a carousel, and the whole page behind an open dialog.
    unspoken = tag.get("aria-hidden") == "true" and (
        word_count(tag) < min(_CHAPTER_WORDS, page_words / 2) or _is_site_furniture(tag)
    )
    return bool(tag.has_attr("hidden") or unspoken or by_class or _HIDDEN_STYLE.search(str(tag.get("style", ""))))


def _is_folded(tag: Tag) -> bool:
    """Manifestos on the web often fold their chapters away in panels, which open on a click."""
    if tag.get("role") in ("region", "tabpanel") or tag.get("hidden") == "until-found":
        return True
    if tag.name not in ("div", "section", "article", "dd", "ul", "ol", "p") or _is_site_furniture(tag):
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


def _is_site_furniture(tag: Tag) -> bool:
    """A menu, a cookie notice, or a copy of another element."""
    following, words = tag.find_next_sibling(), tag.get_text(" ").split()
    return (
        any(map(_FURNITURE_NAME.search, _names(tag)))
        or 2 * sum(map(word_count, tag.find_all("a"))) > len(words)
        or (following is not None and following.get_text(" ").split() == words)
    )


def _is_note_mark(tag: Tag) -> bool:
    link = tag if tag.name == "a" else tag.a
    if link is None or not str(link.get("href", "")).startswith("#"):
        return False
    return re.fullmatch(r"\[\d+\]|[↑↩¶#]\ufe0e?" + (r"|\d+" if tag.name == "sup" else ""), tag.text.strip()) is not None
