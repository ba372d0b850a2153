import subprocess
import sys
from pathlib import Path

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from PIL import Image

from hustings.analysis.notices import notices
from hustings.documents import SUFFIXES, Document, limits, read_document
from hustings.errors import HustingsError

OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504)


@pytest.fixture
def read(tmp_path):
    def write_and_read(name, content):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_document(path)

    return write_and_read


def marked(document):
    """The blocks, with "# " before those that are left uncoded."""
    uncoded = {document.text[start:end] for start, end in document.headings}
    return [f"# {block}" if block in uncoded else block for block in document.text.split("\n\n")]


def test_plain_text_is_untouched(read):
    assert read("a.TXT", " One\r\nline-\nbreak. \n") == Document(" One\r\nline-\nbreak. \n")


def test_html_keeps_the_body_text_only(read):
    document = read(
        "a.html",
        """<title>Tab</title><style>p {}</style><script>track()</script><nav><a href="/">Home</a></nav>
        <ul><li><a href="#work">Work</a></ul><!-- draft --><h1 id="work">Work</h1>
        <p>We will <b>re</b>pair
           the&nbsp;bridge.<sup><a href="#fn1">1</a></sup><p hidden>Old.<p style="display: none">Older.</p>
        <p><strong>Rural buses</strong></p><p><strong>Fares will fall.</strong></p>
        <ul><li><p>Buses</p><p>Hourly.</p><ul><li><b>Night buses</b></ul></ul>
        <div>One<br>line.<br><br>Another.<br>• Typed</div><div role="region" hidden>Folded away.</div>
        <table><tr><th>Aim<tr><td>Clean water.<td>Clean air.</table>
        <figure><figcaption>Our leader.</figcaption></figure><footer>Contact</footer>""",
    )
    assert marked(document) == [
        *["# Work", "We will repair the bridge.", "# Rural buses", "Fares will fall.", "• Buses", "Hourly."],
        *["• Night buses", "One line.", "Another.", "• Typed", "Folded away.", "# Aim", "Clean water.", "Clean air."],
        "# Our leader.",
    ]
    assert document.pages == ()
    assert document.dropped == {
        "contents lines": 1,
        "footnote marks": 1,
        "hidden elements": 2,
        "navigation and footers": 2,
    }


@pytest.mark.parametrize(
    ("declared", "actual", "text"),
    [
        ("iso-8859-2", "iso-8859-2", "Łódź i żegluga."),
        ("iso-8859-1", "cp1252", "L’été à 5 €."),
        ("windows-1252", "utf-8", "L’été à 5 €."),
        ("no-such-charset", "utf-8", "Größe zählt."),
        ("", "utf-8", "Größe zählt."),
        ("", "utf-16", "Größe zählt."),
    ],
)
def test_html_charsets(read, declared, actual, text):
    meta = f'<meta charset="{declared}">' if declared else ""
    assert read("a.htm", f"{meta}<p>{text}".encode(actual)).text == text


def test_html_with_thousands_of_unclosed_tags(read):
    assert len(marked(read("a.html", "<div><font>We will act." * 2000))) == 2000


def test_markdown(read):
    text = (
        "---\ntitle: Plan\ntags:\n  - one\n---\n# Work\n\nWe *will*\n[act](a.html). ~~Not this.~~ ![A map](m.png)\n\n"
        "1. Buses\n2. Trains\n\n| Aim |\n|---|\n| Clean air. |\n\n## We will bring back the night ferry to the isles.\n"
    )
    assert marked(read("a.md", text)) == [
        *["# Work", "We will act.", "• Buses", "• Trains", "# Aim", "Clean air."],
        "We will bring back the night ferry to the isles.",
    ]


def test_docx(tmp_path):
    source = docx.Document()
    source.sections[0].header.paragraphs[0].text = "River Party"
    source.add_heading("Our plan", 0)
    source.add_paragraph("Work\t3", source.styles.add_style("toc 1", WD_STYLE_TYPE.PARAGRAPH))
    source.add_heading("Work", 1)._p.addprevious(
        parse_xml(
            f'<w:sdt {nsdecls("w")}><w:sdtPr><w:docPartObj><w:docPartGallery w:val="Table of Contents"/></w:docPartObj>'
            "</w:sdtPr><w:sdtContent><w:p><w:r><w:t>Contents</w:t></w:r></w:p></w:sdtContent></w:sdt>"
        )
    )
    paragraph = source.add_paragraph("We will ")
    paragraph._p.append(parse_xml(f"<w:del {nsdecls('w')}><w:r><w:delText>close</w:delText></w:r></w:del>"))
    paragraph._p.append(parse_xml(f"<w:ins {nsdecls('w')}><w:r><w:t>open</w:t></w:r></w:ins>"))
    paragraph.add_run(" (check this)").font.hidden = True
    paragraph.add_run("\nthe line.")
    for cell, text in zip(source.add_table(1, 2).rows[0].cells, ["Clean water.", "Clean air."], strict=True):
        cell.text = text
    Image.new("L", (8, 8)).save(tmp_path / "map.png")
    source.add_picture(str(tmp_path / "map.png"))
    source.add_paragraph("The route.", "Caption")
    source.add_paragraph("Buses", "List Bullet")
    source.add_paragraph("Trains", "List Number")
    source.save(tmp_path / "a.docx")
    assert marked(read_document(tmp_path / "a.docx")) == [
        *["# Our plan", "# Work", "We will open the line.", "Clean water.", "Clean air.", "# The route."],
        *["• Buses", "• Trains"],
    ]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        *[(f"a{suffix}", b"", "is empty") for suffix in SUFFIXES],
        ("a.txt", b" \n", "is empty"),
        ("a.html", b"<script>render()</script>", "is empty"),
        ("a.html", b"\x89PNG\0\0\0\0\x81", "is binary"),
        ("a.pdf", b"<html>Not found</html>", "is damaged"),
        ("a.docx", b"PK\x03\x04 cut short", "is damaged"),
        ("a.docx", b"PK\x05\x06" + bytes(18), "is damaged"),
        ("a.docx", OLE + "EncryptedPackage".encode("utf-16-le"), "is encrypted"),
        ("a.docx", OLE, "is in Word's old .doc format"),
        ("a.doc", OLE, "is in Word's old .doc format"),
        ("a.odt", b"text", "is of an unknown type"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_file_and_the_cause(read, name, content, cause):
    with pytest.raises(HustingsError, match=f"{name}: {cause}"):
        read(name, content)


def test_a_missing_file(tmp_path):
    with pytest.raises(HustingsError, match=r"gone\.pdf: cannot be read"):
        read_document(tmp_path / "gone.pdf")


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_file_past_the_size_limit(tmp_path, suffix):
    path = tmp_path / f"big{suffix}"
    with path.open("wb") as file:
        file.truncate(limits.MAX_FILE_BYTES + 1)
    with pytest.raises(HustingsError, match=r"over the limit of \d+ MB"):
        read_document(path)


def test_a_docx_that_unzips_past_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNZIPPED_BYTES", 100_000)
    docx.Document().save(tmp_path / "a.docx")
    with pytest.raises(HustingsError, match=r"over the limit of 0\.1 MB of unzipped text"):
        read_document(tmp_path / "a.docx")


def test_importing_loads_no_format_library():
    heavy = {"pypdfium2", "bs4", "lxml", "mammoth", "markdown_it", "torch"}
    code = f"import sys, hustings.documents; sys.exit(bool({heavy} & set(sys.modules)))"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[2])


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "  \n"])
def test_front_matter_is_left_out_however_its_lines_end(tmp_path, line_end):
    (tmp_path / "a.md").write_text(line_end.join(["---", "title: Plan", "---", "", "We will build."]), newline="")
    assert read_document(tmp_path / "a.md").text.strip() == "We will build."


CHAPTER = "We will dredge the harbour, and light the road to the ferry. " * 6


@pytest.mark.parametrize(
    "page",
    [
        '<h2>Ports</h2><div style="display: none">{}</div>',
        '<div><a aria-expanded="false">Ports</a></div><div aria-hidden="true">{}</div>',
        '<p>Ports</p><p class="accordion-body" hidden>{}</p>',
        '<div aria-hidden="true"><p>Ports</p><p>{}</p></div><div role="dialog">Accept cookies?</div>',
    ],
)
def test_a_chapter_that_is_folded_or_behind_a_dialog_is_read(read, page):
    assert read("a.html", page.format(CHAPTER)).text == f"Ports\n\n{CHAPTER.strip()}"


@pytest.mark.parametrize(
    "page",
    [
        "<p>Ports matter.</p><div hidden>{}</div>",
        '<p>Ports matter.</p><div class="modal">{}</div>',
        "<main>{0}{0}</main><section>{0}</section>",
        "<h2>Ports</h2><div hidden>{0}</div><div>{0}</div>",
        '<button aria-expanded="false">Menu</button><div hidden><a href="/join">{}</a></div>',
        '<p>Ports</p><div class="cookie-tab-content" hidden>{}</div>',
    ],
)
def test_much_text_that_is_left_out_is_reported(read, page):
    document = read("a.html", page.format(CHAPTER))
    told = {"too_short": False, "language_trained": True, "truncated_units": 0}
    assert notices(told, document.dropped) == ["Left out: 72 words that the page hides or sets aside."]


def test_only_the_main_part_is_read_if_it_holds_most_of_the_page(read):
    document = read("a.html", f"<div>We use cookies.</div><main>{CHAPTER}</main><aside>First comment!</aside>")
    assert (document.text, document.dropped) == (CHAPTER.strip(), {"passages outside the main part": 2})
    assert read("b.html", f"<main>Ports</main><div>{CHAPTER}</div>").text == f"Ports\n\n{CHAPTER.strip()}"


@pytest.mark.parametrize(
    ("lines", "blocks"),
    [
        (["Più traghetti per le isole", "Un porto pulito", "20 nuovi fari"], 3),
        (["Wir wollen die", "Fähren und die", "Häfen erneuern."], 1),
        (["Der Hafen ist alt.", "Deshalb bauen wir die", "Fähren neu."], 1),
        (["More ferries for", "the islands and", "Cleaner ports"], 1),
    ],
)
def test_line_breaks_part_pledges_and_not_wrapped_sentences(read, lines, blocks):
    assert len(marked(read("a.html", f"<p>{'<br>'.join(lines)}</p>"))) == blocks


@pytest.mark.parametrize(
    "pledge",
    ["Zbudujemy prom dla każdej wyspy", "Costruiremo un porto per ogni isola", "Her adaya bir feribot vereceğiz"],
)
def test_a_bold_pledge_with_no_pronoun_is_no_heading(read, pledge):
    assert marked(read("a.html", f"<p><b>Ports and ferries for all</b><p><b>{pledge}</b>")) == [
        "# Ports and ferries for all",
        pledge,
    ]


@pytest.mark.parametrize("wrapper", ['fldSimple w:instr="REF sum"', 'dir w:val="ltr"', 'customXml w:element="sum"'])
def test_docx_text_inside_a_field_is_kept(tmp_path, wrapper):
    document = docx.Document()
    paragraph = document.add_paragraph("We will build ")
    field = f"<w:{wrapper} {nsdecls('w')}><w:r><w:t>nine</w:t></w:r></w:{wrapper.split()[0]}>"
    paragraph._p.append(parse_xml(field))
    paragraph.add_run(" ferries.")
    document.save(tmp_path / "a.docx")
    assert read_document(tmp_path / "a.docx").text == "We will build nine ferries."


@pytest.mark.parametrize(
    ("run", "text"),
    [
        ('<w:t>Ports</w:t><w:br w:type="page"/><w:t>matter.</w:t>', "Ports matter."),
        (
            "<w:ruby><w:rt><w:r><w:t>みなと</w:t></w:r></w:rt><w:rubyBase><w:r><w:t>港</w:t></w:r></w:rubyBase></w:ruby>",
            "港",
        ),
        (
            "<w:t>One.</w:t><w:drawing><w:txbxContent><w:p><w:r><w:t>Two.</w:t></w:r></w:p>"
            "<w:p><w:r><w:t>Three.</w:t></w:r></w:p></w:txbxContent></w:drawing>",
            "One.\n\nTwo.\n\nThree.",
        ),
    ],
)
def test_docx_breaks_ruby_and_text_boxes_lose_no_word(tmp_path, run, text):
    document = docx.Document()
    document.add_paragraph()._p.append(parse_xml(f"<w:r {nsdecls('w')}>{run}</w:r>"))
    document.save(tmp_path / "a.docx")
    assert read_document(tmp_path / "a.docx").text == text
