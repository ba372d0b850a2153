"""PDFs are drawn here a line at a time, so each test knows what a reader would see."""

import io
import random
import textwrap
from itertools import pairwise

import pypdfium2 as pdfium
import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from PIL import Image
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.lib.utils import ImageReader, simpleSplit
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from hustings.documents import limits, read_document
from hustings.errors import HustingsError
from hustings.sources.texts import read_own_document

WORDS = (
    "harbour river school village railway orchard nurse pension wage forest library market bridge council "
    "repair fund protect open widen every our the and for with near local fair new"
)
PLAIN, BOLD = "Helvetica", "Helvetica-Bold"


def prose(key, words=40):
    return " ".join(random.Random(key).choices(WORDS.split(), k=words)).capitalize() + "."


def wrap(text, width=220, font=PLAIN, size=10):
    return simpleSplit(text, font, size, width)


class Pdf:
    def __init__(self, path, **options):
        self.path = path
        self.canvas = Canvas(str(path), **{"pagesize": (600, 800), **options})

    def lines(self, x, y, lines, font=PLAIN, size=10):
        """Draw lines downwards from y, and return the y of the next paragraph."""
        self.canvas.setFont(font, size)
        for line in lines:
            self.canvas.drawString(x, y, line)
            y -= 1.2 * size
        return y - 8

    def text(self, x, y, *paragraphs, width=220, font=PLAIN, size=10):
        for paragraph in paragraphs:
            y = self.lines(x, y, wrap(paragraph, width, font, size), font, size)
        return y

    def picture(self):
        self.canvas.drawImage(ImageReader(Image.new("L", (8, 8))), 0, 0, 600, 800)

    def turn(self):
        self.canvas.showPage()

    def read(self):
        self.canvas.save()
        return read_document(self.path)


@pytest.fixture
def pdf(tmp_path):
    return Pdf(tmp_path / "party.pdf")


def blocks(document):
    return document.text.split("\n\n")


def uncoded(document):
    return [document.text[start:end] for start, end in document.headings]


def test_columns_are_read_in_turn_whatever_the_order_of_drawing(pdf):
    a, b, c, d, e, f = map(prose, range(6))
    title = "A heading that runs right across both of the columns"
    pdf.text(310, 380, f)
    pdf.text(310, 700, c, d)
    pdf.lines(60, 420, [title], BOLD, 18)
    pdf.text(60, 380, e)
    pdf.text(60, 700, a, b)
    document = pdf.read()
    assert blocks(document) == [a, b, c, d, title, e, f]
    assert uncoded(document) == [title]


def test_a_short_heading_can_start_a_new_set_of_columns(pdf):
    a, b, c, d = map(prose, range(4))
    pdf.text(60, 700, a)
    pdf.text(310, 700, b)
    pdf.lines(60, 600, ["Health"], BOLD, 18)
    pdf.text(60, 570, c)
    pdf.text(310, 570, d)
    assert blocks(pdf.read()) == [a, b, "Health", c, d]


def test_columns_drawn_across_a_line_at_a_time(pdf):
    paragraphs = [prose(key, 45) for key in range(6)]
    columns = [[*wrap(a, 160), "", *wrap(b, 160)] for a, b in zip(paragraphs[::2], paragraphs[1::2], strict=True)]
    for row in range(max(map(len, columns))):
        for index, column in enumerate(columns):
            pdf.lines(45 + 172 * index, 700 - 12 * row, column[row : row + 1])
    assert blocks(pdf.read()) == paragraphs


def test_a_paragraph_runs_on_past_a_box_a_footnote_and_a_page(pdf):
    long, box, note = prose(1, 120), prose(2), "1 Figures from the harbour office."
    lines = wrap(long)
    pdf.lines(60, 700, lines[:5])
    pdf.text(60, 600, box, font="Times-Roman")
    pdf.lines(310, 700, lines[5:10])
    pdf.lines(310, 150, [note], size=7)
    pdf.turn()
    pdf.lines(60, 700, lines[10:])
    document = pdf.read()
    assert blocks(document) == [long, box, note]
    assert document.pages == ((0, 1), (len(" ".join(lines[:10])) + 1, 2), (len(long) + 2, 1))
    assert uncoded(document) == [note]


def test_indents_alone_part_paragraphs(pdf):
    y, paragraphs = 700, [prose(key) for key in range(5)]
    for paragraph in paragraphs:
        first, *rest = wrap(paragraph)
        pdf.lines(75, y, [first])
        y = pdf.lines(60, y - 12, rest) + 8
    assert blocks(pdf.read()) == paragraphs


def test_headers_page_numbers_and_contents_are_dropped(pdf):
    pdf.lines(60, 700, ["Contents"], BOLD, 18)
    pdf.lines(60, 660, [f"{title} {'.' * 40} {page}" for page, title in enumerate(["Work", "Homes", "Care"], 2)])
    for page in range(2, 7):
        pdf.turn()
        pdf.lines(60, 770, ["Work and wages" if page < 6 else "Homes"], size=8)
        pdf.text(60, 700, prose(page))
        pdf.lines(60, 30, [f"River Party 2031 | {page}"], size=8)
        pdf.lines(540, 30, [f"– {page} –"], size=8)
    document = pdf.read()
    assert blocks(document) == [prose(page) for page in range(2, 7)]
    assert [page for _, page in document.pages] == [2, 3, 4, 5, 6]
    assert document.dropped == {"contents pages": 1, "page numbers": 5, "running headers and footers": 10}


def test_contents_without_leaders_leave_the_prose_beside_them(pdf):
    pdf.lines(60, 700, ["Inhalt"], BOLD, 18)
    pdf.lines(60, 660, ["Arbeit", "Wohnen", "Pflege", "Schule"])
    pdf.lines(250, 660, ["3", "7", "12", "15"])
    pdf.text(60, 560, prose(1))
    assert blocks(pdf.read()) == [prose(1)]


def test_a_refrain_at_the_top_of_some_pages_is_no_header(pdf):
    for page in range(8):
        pdf.text(60, 740, "We will:" if page < 3 else prose(page), prose(page + 10))
        pdf.turn()
    assert pdf.read().text.count("We will:") == 3


def test_headings_are_told_from_pledges(pdf):
    y = pdf.text(60, 720, "1. Fair work", font=BOLD, size=16)
    y = pdf.text(60, y, prose(1))
    y = pdf.text(60, y, "The ferry will be free.", "We will double the wage", font=BOLD, size=14)
    y = pdf.text(60, y, "• A nurse in each school", "Rural buses", font=BOLD)
    y = pdf.text(60, y, prose(2))
    y = pdf.text(60, y, "Cut the ferry fare", "Open the old line", "Plant a new forest", font=BOLD)
    pdf.text(60, y, prose(3), "Promoted by A. Agent for the River Party.")
    assert uncoded(pdf.read()) == ["1. Fair work", "Rural buses", "Promoted by A. Agent for the River Party."]


@pytest.mark.parametrize("kind", ["typed", "dash", "number", "dingbat", "shape"])
def test_list_items_begin_with_a_bullet(pdf, kind):
    items = [prose(key, 14)[:-1].lower() for key in range(3)]
    y = pdf.lines(60, 700, ["We will:"])
    for number, item in enumerate(items, 1):
        if kind == "shape":
            pdf.canvas.circle(66, y + 3, 1.5, fill=1)
        elif kind == "dingbat":
            pdf.lines(60, y, ["✈"], "ZapfDingbats")
        else:
            pdf.lines(60, y, [{"typed": "•", "dash": "–", "number": f"{number}."}[kind]])
        y = pdf.text(78, y, item) + 8
    assert blocks(pdf.read()) == ["We will:", *(f"• {item}" for item in items)]


def test_a_bold_heading_that_fills_its_line_is_not_run_into_the_text(pdf):
    title = "2. Fair wages in every harbour and every village"
    pdf.lines(60, 700, [title], BOLD)
    pdf.text(60, 688, prose(1))
    document = pdf.read()
    assert (blocks(document), uncoded(document)) == ([title, prose(1)], [title])


def test_the_wide_spaces_of_a_justified_line_are_no_gutters(pdf):
    pdf.canvas.setFont(PLAIN, 10)
    pdf.canvas.drawString(60, 700, "We will end all", wordSpace=25)
    pdf.lines(60, 688, ["tolls."])
    document = pdf.read()
    assert (document.text, document.headings) == ("We will end all tolls.", ())


def test_a_dash_or_number_that_starts_a_line_by_chance_is_no_marker(pdf):
    lines = ["We will open the bridge to all traffic on", "1. May and we will keep it free of tolls", "– for good."]
    pdf.lines(60, 700, lines)
    assert pdf.read().text == " ".join(lines)


@pytest.mark.parametrize(
    ("first", "second", "joined"),
    [
        ("govern-", "ment", "government"),
        ("re-", "cover", "re-cover"),
        ("long-", "term", "long-term"),
        ("high-", "way", "highway"),
        ("Rhine-", "Main", "Rhine-Main"),
        ("2030-", "35", "2030-35"),
        ("polsko-", "-litewski", "polsko-litewski"),
        ("Arbeits-", "und", "Arbeits- und"),
        ("infra-", "structure", "infrastructure"),
    ],
)
def test_line_end_hyphens(pdf, first, second, joined):
    pdf.lines(60, 700, [f"We re-cover each highway as {first}", f"{second} plans allow."])
    assert pdf.read().text == f"We re-cover each highway as {joined} plans allow."


def test_drop_caps_ligatures_shadows_and_footnote_marks(pdf):
    for shift in (0.8, 0):
        pdf.lines(60 + shift, 730 - shift, ["Our rivers"], BOLD, 18)
    pdf.lines(60, 688, ["T"], size=30)
    registerFont(TTFont("Vera", "Vera.ttf"))
    pdf.lines(80, 700, ["he river will be ﬁt to swim in", "and its banks will be open to"], "Vera")
    text = pdf.canvas.beginText(60, 676)
    for piece, size, rise in [("all.", 10, 0), ("4", 6, 4), (" We will cut CO", 10, 0), ("2", 6, -2), (" too.", 10, 0)]:
        text.setFont(PLAIN, size)
        text.setRise(rise)
        text.textOut(piece)
    pdf.canvas.drawText(text)
    assert blocks(pdf.read()) == [
        "Our rivers",
        "The river will be fit to swim in and its banks will be open to all. We will cut CO2 too.",
    ]


@pytest.mark.parametrize("spacing", [1.5, 4])
def test_letter_spacing_does_not_split_words(pdf, spacing):
    x = 60
    pdf.canvas.setFont(BOLD, 14)
    for letter in "FAIR WORK":
        pdf.canvas.drawString(x, 700, letter)
        x += pdf.canvas.stringWidth(letter) + spacing
    pdf.text(60, 660, prose(1))
    assert blocks(pdf.read()) == ["FAIR WORK", prose(1)]


@pytest.mark.parametrize("angle", [90, 180, 270])
def test_turned_pages(pdf, angle):
    pdf.lines(20, 400, ["Side tab"])
    pdf.canvas.translate(300, 400)
    pdf.canvas.rotate(angle)
    pdf.text(10, 200, prose(2))
    pdf.text(-230, 200, prose(1))
    document = pdf.read()
    assert blocks(document) == [prose(1), prose(2)]
    assert document.dropped == {"sideways words": 2}


def test_double_page_spreads(tmp_path):
    pdf = Pdf(tmp_path / "spreads.pdf", pagesize=(1200, 800))
    expected = []
    for page in range(6):
        left, title = 600 * (page % 2), f"The {WORDS.split()[page]} and what it means for us all"
        pdf.lines(left + 60, 700, [title], BOLD, 20)
        pdf.text(left + 60, 660, prose(page))
        pdf.text(left + 310, 660, prose(page + 10))
        pdf.lines(left + 60, 30, [f"{page + 2} River Party"], size=8)
        expected += [title, prose(page), prose(page + 10)]
        if page % 2:
            pdf.turn()
    assert blocks(pdf.read()) == expected


def test_text_outside_the_crop_box_is_dropped(tmp_path):
    pdf = Pdf(tmp_path / "half.pdf", cropBox=(0, 0, 300, 800))
    pdf.text(60, 700, prose(1))
    pdf.text(310, 700, prose(2))
    assert blocks(pdf.read()) == [prose(1)]


def test_tables_are_read_by_row(pdf):
    cells = [prose(key, 18) for key in range(4)]
    for index, cell in enumerate(cells):
        pdf.text(60 + 250 * (index % 2), 700 - 50 * (index // 2), cell)
    rows = [["Year", "Homes", "Cost"], ["2031", "900", "£2m"], ["2032", "950", "£3m"]]
    for row, values in enumerate(rows):
        for column, value in enumerate(values):
            pdf.lines(60 + 170 * column, 560 - 16 * row, [value])
    document = pdf.read()
    assert blocks(document) == cells + [" ".join(row) for row in rows]
    assert uncoded(document) == [" ".join(row) for row in rows]


def test_a_scan_with_an_ocr_layer_is_read(pdf):
    pdf.picture()
    chance, y = random.Random(0), 700
    for key in range(4):
        for line in wrap(prose(key).title()):
            text = pdf.canvas.beginText(60 + chance.random(), y + chance.random())
            text.setTextRenderMode(3)
            text.setFont(PLAIN, chance.choice([9, 10, 10, 11]))
            text.textOut(line)
            pdf.canvas.drawText(text)
            y -= 13
        y -= 12
    document = pdf.read()
    assert blocks(document) == [prose(key).title() for key in range(4)]
    assert not document.headings


@pytest.mark.parametrize("stamp", ["", "Digitised by the River Party archive for private study"])
def test_a_scan_is_refused_even_with_a_typed_cover(pdf, stamp):
    pdf.text(60, 700, prose(1))
    for _ in range(9):
        pdf.turn()
        pdf.picture()
        pdf.lines(60, 30, [stamp])
    with pytest.raises(HustingsError, match=r"party\.pdf: is a scan.*9 of 10 pages.*OCR"):
        pdf.read()


def test_a_few_pictures_are_counted(pdf):
    pdf.picture()
    pdf.turn()
    pdf.text(60, 700, prose(1))
    document = pdf.read()
    assert (document.pages, document.dropped) == (((0, 2),), {"pages with no text layer": 1})
    assert read_own_document(pdf.path).unused == "is read in part. Left out: 1 pages with no text layer."


def test_glyphs_with_no_letters_are_refused(tmp_path):
    pdf = Pdf(tmp_path / "party.pdf", pageCompression=0)
    pdf.text(60, 700, prose(1))
    pdf.canvas.save()
    names = b" ".join(b"/g%d" % code for code in range(95))
    content = pdf.path.read_bytes().replace(b"/WinAnsiEncoding", b"<< /Differences [32 " + names + b"] >>")
    shifted = bytes.maketrans(bytes(range(97, 123)), bytes(range(65, 91)))
    for line in wrap(prose(1)):
        content = content.replace(line.encode(), line.encode().translate(shifted))
    pdf.path.write_bytes(content)
    with pytest.raises(HustingsError, match=r"party\.pdf: has unreadable text.*OCR"):
        read_document(pdf.path)


def test_only_a_password_to_open_is_refused(tmp_path):
    locked = Pdf(tmp_path / "locked.pdf", encrypt=StandardEncryption("secret"))
    restricted = Pdf(tmp_path / "open.pdf", encrypt=StandardEncryption("", ownerPassword="secret", canPrint=0))
    for pdf in (locked, restricted):
        pdf.text(60, 700, prose(1))
    with pytest.raises(HustingsError, match=r"locked\.pdf: is encrypted"):
        locked.read()
    assert restricted.read().text == prose(1)


def test_blank_pages_are_an_empty_document(pdf):
    pdf.turn()
    with pytest.raises(HustingsError, match="is empty"):
        pdf.read()


def test_too_many_pages(tmp_path):
    document, content = pdfium.PdfDocument.new(), io.BytesIO()
    for _ in range(limits.MAX_PAGES + 1):
        document.new_page(10, 10).close()
    document.save(content)
    (tmp_path / "long.pdf").write_bytes(content.getvalue())
    with pytest.raises(HustingsError, match="2,001 pages, over the limit of 2,000"):
        read_document(tmp_path / "long.pdf")


@seed(0)
@settings(max_examples=25, deadline=None, database=None)
@given(
    lengths=st.lists(st.integers(8, 90), min_size=1, max_size=12),
    columns=st.integers(1, 3),
    rows=st.integers(6, 40),
)
def test_flowed_text_keeps_its_words_in_order_and_on_their_pages(tmp_path_factory, lengths, columns, rows):
    pdf = Pdf(tmp_path_factory.mktemp("flow") / "flow.pdf")
    pitch = 510 / columns
    lines = [line for key, count in enumerate(lengths) for line in [*wrap(prose(key, count), pitch - 14), ""]]
    expected = []
    for index, line in enumerate(lines[:-1]):
        page, place = divmod(index, rows * columns)
        if index and not place:
            pdf.turn()
        pdf.lines(45 + pitch * (place // rows), 740 - 12 * (place % rows), [line])
        expected += [(word, page + 1) for word in line.split()]
    document = pdf.read()
    spans = pairwise([*document.pages, (None, None)])
    assert [(word, page) for (start, page), (end, _) in spans for word in document.text[start:end].split()] == expected
    assert all(block.endswith(".") for block in blocks(document))


@seed(0)
@settings(max_examples=40, deadline=None, database=None)
@given(place=st.floats(0, 1), length=st.integers(1, 300))
def test_a_damaged_file_is_read_or_refused(tmp_path_factory, place, length):
    pdf = Pdf(tmp_path_factory.mktemp("damage") / "cut.pdf", pageCompression=0, invariant=1)
    pdf.text(60, 700, prose(1), prose(2))
    pdf.canvas.save()
    content = pdf.path.read_bytes()
    start = int(place * len(content))
    pdf.path.write_bytes(content[:start] + content[start + length :])
    try:
        assert read_document(pdf.path).text
    except HustingsError as error:
        assert "cut.pdf" in str(error)


def test_widely_spaced_japanese_lines_make_one_paragraph(pdf):
    text = "私たちはすべての島に新しい港をつくり、夜も働く看護師の賃金をいまよりも大きく上げます。" * 3
    registerFont(UnicodeCIDFont("HeiseiMin-W3"))
    for index, line in enumerate(textwrap.wrap(text, 30)):
        pdf.lines(60, 700 - 17.5 * index, [line], "HeiseiMin-W3")
    assert pdf.read().text.strip() == text


@pytest.mark.parametrize("drawn", [r"-111 (\250) 444 (o)", r"(o) 444 (\250) -111"])
def test_an_accent_that_is_drawn_apart_joins_its_letter(tmp_path, drawn):
    canvas = Canvas(str(tmp_path / "a.pdf"))
    canvas.addLiteral(rf"BT /F1 12 Tf 60 700 Td [(Wir fordern sch) {drawn} (ne Inseln, alle geht\264s an.)] TJ ET")
    canvas.save()
    assert read_document(tmp_path / "a.pdf").text == "Wir fordern schöne Inseln, alle geht´s an."
