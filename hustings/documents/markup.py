"""HTML to blocks of text. Markdown and Word files come this way too."""

import re
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from bs4 import BeautifulSoup, Tag, UnusualUsageWarning
from bs4.dammit import EncodingDetector
from bs4.element import NavigableString, PageElement, PreformattedString

from hustings.documents import limits
from hustings.documents.clutter import DIALOGS, HEADINGS, HIDDEN, reason_to_drop, word_count
from hustings.documents.document import BULLET, Block, Document, Loss, assemble
from hustings.documents.wording import BULLET_SIGNS, could_be_title, ends_sentence, is_apparatus, one_line
from hustings.files.text import read_bytes, read_text

_CAPTIONS = {"caption", "figcaption", "th", "address"}
_BLOCKS = {
    *HEADINGS, *_CAPTIONS, "article", "aside", "blockquote", "body", "center", "dd", "details", "div", "dl", "dt",
    "fieldset", "figure", "form", "header", "hr", "li", "main", "ol", "p", "pre", "section", "summary", "table", "td",
    "tr", "ul",
}  # fmt: skip
_NOT_PROSE = {
    "audio", "canvas", "iframe", "noscript", "object", "rp", "rt", "script", "select", "style", "svg", "template",
    "textarea", "title", "video",
}  # fmt: skip
_LINE_BREAK = "\u2028"
_NOTE_ID = re.compile(r"(?:footnote-|endnote-|fn:?|_ftn)\d+")
_TYPED_BULLET = re.compile(rf"^(?:[{BULLET_SIGNS}]\s*|[-–*]\s+)+")
_FRONT_MATTER = re.compile(r"\A---[ \t]*\n(?:[\w-]+:.*\n(?:[ \t-]+\S.*\n)*?)+(?:---|\.\.\.)[ \t]*\n")


@dataclass(frozen=True)
class _Context:
    """What the enclosing elements say about a piece of text."""

    heading: bool = False
    caption: bool = False
    bold: bool = False
    contents_link: bool = False
    verbatim: bool = False
    main: bool = False
    item: int | None = None  # The identity of the enclosing list item.


_Run = list[tuple[str, _Context]]


def read_html(path: Path) -> Document:
    limits.check_size(path, path.stat().st_size, limits.MAX_MARKUP_BYTES)
    return parse_html(_decode(path))


def read_markdown(path: Path) -> Document:
    from markdown_it import MarkdownIt

    limits.check_size(path, path.stat().st_size, limits.MAX_MARKUP_BYTES)
    text, front_matter = _FRONT_MATTER.subn("", re.sub(r"\r\n?", "\n", read_text(path)))
    html = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(text)
    return parse_html(html, Counter({"front matter": front_matter}))


def parse_html(html: str, dropped: Counter[str] | None = None) -> Document:
    """The page's body text. `dropped` counts what the caller has already left out."""
    dropped = Counter(dropped)
    with warnings.catch_warnings(action="ignore", category=UnusualUsageWarning):
        soup = BeautifulSoup(html, "lxml")
    blocks = []
    bulleted = set()
    lines = [line for whole in _runs(soup, dropped) for line in _statements(whole)]
    for run in _main_part(lines, dropped):
        text = _text(run)
        wording = _TYPED_BULLET.sub("", text)
        contexts = [context for piece, context in run if one_line(piece)]
        if not wording or not contexts:
            continue
        first = contexts[0]
        if not first.heading and all(context.contents_link for context in contexts):
            dropped["contents lines"] += 1
        elif first.caption or (first.heading and not (ends_sentence(text) and len(text.split()) > 8)):
            blocks.append(Block(wording, uncoded=True))
        elif wording != text or (first.item is not None and first.item not in bulleted):
            bulleted.add(first.item)
            blocks.append(Block(BULLET + wording))
        else:
            bold = all(context.bold for context in contexts)
            blocks.append(Block(text, uncoded=is_apparatus(text) or (bold and could_be_title(text, 12))))
    # Most pages hide a few labels.
    if dropped[Loss.SET_ASIDE] < max(50, sum(len(block.text.split()) for block in blocks) / 10):
        del dropped[Loss.SET_ASIDE]
    return assemble(blocks, dropped)


def _text(run: _Run) -> str:
    return one_line("".join(piece for piece, _ in run))


def _statements(run: _Run) -> list[_Run]:
    """The run's lines, if they are a list of statements with no stops, and otherwise the run."""
    parts = (list(pieces) for is_break, pieces in groupby(run, lambda piece: piece[0] == _LINE_BREAK) if not is_break)
    lines = [line for line in parts if _text(line)]
    if len(lines) < 3 or run[0][1].heading:
        return [run]
    is_prose = any(text[0].islower() or text.endswith((",", "-")) or ends_sentence(text) for text in map(_text, lines))
    return [run] if is_prose else lines


def _main_part(runs: list[_Run], dropped: Counter[str]) -> list[_Run]:
    """Without sidebars and readers' comments, where the page marks its main part and most of its text lies there."""
    filled = [(run, text) for run in runs if (text := _text(run))]
    outside = [text for run, text in filled if not run[0][1].main]
    if 2 * sum(map(len, outside)) >= sum(len(text) for _, text in filled):
        return runs
    dropped["passages outside the main part"] = len(outside)
    dropped[Loss.SET_ASIDE] += sum(len(text.split()) for text in outside)
    return [run for run, _ in filled if run[0][1].main]


def _decode(path: Path) -> str:
    content = read_bytes(path)
    declared = EncodingDetector.find_declared_encoding(content, is_html=True)
    # Browsers read Latin-1 as Windows-1252. Valid UTF-8 is UTF-8 whatever a stale tag says.
    if declared and not re.fullmatch(r"(us-)?ascii|utf-?(8|16|32).*", declared):
        for encoding in ("utf-8-sig", re.sub(r"^(iso-?8859-1|latin-?1)$", "cp1252", declared)):
            with suppress(UnicodeError, LookupError):
                return content.decode(encoding)
    return read_text(path)


def _runs(soup: BeautifulSoup, dropped: Counter[str]) -> Iterator[_Run]:
    """The pieces of text between one block boundary and the next."""
    run: _Run = []
    # Old pages leave thousands of tags open, which is too deep for recursion. None marks a boundary.
    stack: list[tuple[PageElement | None, _Context]] = [(soup, _Context())]
    page_words = word_count(soup)
    while stack:
        node, context = stack.pop()
        if node is None:
            yield run
            run = []
        elif isinstance(node, NavigableString):
            if isinstance(node, PreformattedString):
                continue
            first, *others = re.split(r"\n\s*\n", node) if context.verbatim else [str(node)]
            run.append((first, context))
            for paragraph in others:
                yield run
                run = [(paragraph, context)]
        elif isinstance(node, Tag) and node.name not in _NOT_PROSE:
            if (reason := reason_to_drop(node, page_words)) and node.find("main") is None:
                dropped[reason] += 1
                dropped[Loss.SET_ASIDE] += word_count(node) if reason in (HIDDEN, DIALOGS) else 0
            elif node.name == "br":
                run.append((_LINE_BREAK, context))
                if _ends_block(node):
                    stack.append((None, context))
            else:
                inner = _enter(node, context)
                boundary = [None] if node.name in _BLOCKS else []
                stack.extend((child, inner) for child in [*boundary, *reversed(node.contents), *boundary])
    yield run


def _ends_block(line_break: Tag) -> bool:
    """Whether a <br> stands for a paragraph break: it is doubled, or precedes a bullet, or follows a bold title."""
    after = next((node for node in line_break.next_siblings if isinstance(node, Tag) or str(node).strip()), None)
    if after is None:
        return False
    if (isinstance(after, Tag) and after.name == "br") or _TYPED_BULLET.match(after.text.lstrip()):
        return True
    before = line_break.previous_sibling
    return isinstance(before, Tag) and before.name in ("b", "strong") and after.text.lstrip()[:1].isupper()


def _enter(tag: Tag, context: _Context) -> _Context:
    if tag.name in HEADINGS or tag.get("role") == "heading":
        return replace(context, heading=True)
    if tag.name in _CAPTIONS or _NOTE_ID.fullmatch(str(tag.get("id", ""))):
        return replace(context, caption=True)
    if tag.name in ("b", "strong", "summary", "dt", "button"):
        return replace(context, bold=True)
    if tag.name == "main" or tag.get("role") == "main":
        return replace(context, main=True)
    if tag.name == "pre":
        return replace(context, verbatim=True)
    if tag.name == "li":
        return replace(context, item=id(tag))
    if tag.name == "a" and re.match("#.", str(tag.get("href", ""))):
        return replace(context, contents_link=True)
    return context
