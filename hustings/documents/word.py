"""Word files to HTML, by way of mammoth."""

from collections import Counter
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import mammoth
from lxml import etree

from hustings.documents import limits
from hustings.documents.document import Document, Loss
from hustings.documents.markup import parse_html
from hustings.errors import HustingsError

_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_NAMESPACES = {"w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main"}
# What mammoth would keep, though it is no body text.
_UNWANTED = {
    "tables of contents": "//w:sdt[w:sdtPr//w:docPartGallery/@w:val='Table of Contents']"
    " | //w:fldSimple[starts-with(normalize-space(@w:instr), 'TOC')]",
    "hidden passages": "//w:r[w:rPr/w:vanish[not(@w:val='0' or @w:val='false')]]",
    "pronunciation guides": "//w:rt",
    Loss.EMBEDDED: "//w:altChunk",
}
# What mammoth would drop, with the text inside it.
_WRAPPERS = [f"{{{_NAMESPACES['w']}}}{name}" for name in ("fldSimple", "dir", "bdo", "customXml", "ruby", "rubyBase")]
_LONE_BOXES = "//w:drawing[not(ancestor::*[local-name()='AlternateContent'])]//w:txbxContent"
# Word stores the names of its own styles in English, whatever the author's language.
_STYLE_MAP = """
p[style-name^='toc '] => nav:fresh
p[style-name='table of figures'] => nav:fresh
p[style-name='Title'] => h1:fresh
p[style-name='Subtitle'] => h2:fresh
p[style-name^='Heading'] => h2:fresh
p[style-name='Caption'] => figcaption:fresh
p[style-name^='List Bullet'] => ul > li:fresh
p[style-name^='List Number'] => ol > li:fresh
"""


def read_docx(path: Path) -> Document:
    limits.check_size(path, path.stat().st_size, limits.MAX_FILE_BYTES)
    dropped: Counter[str] = Counter()
    try:
        _refuse_ole(path)
        html = mammoth.convert_to_html(
            _text_parts(path, dropped),
            style_map=_STYLE_MAP,
            include_embedded_style_map=False,
            convert_image=lambda image: [],
        ).value
    except HustingsError:
        raise
    except PermissionError as error:
        raise HustingsError(f"{path}: cannot be read ({error.strerror}). Check its permissions.") from error
    # Damage surfaces as almost any exception from the zip reader, the XML parser or mammoth.
    except Exception as error:
        raise HustingsError(f"{path}: is damaged, or is not a Word file. Save it again as .docx.") from error
    return parse_html(html, dropped)


def _refuse_ole(path: Path) -> None:
    """Word keeps both encrypted and pre-2007 documents in an OLE container instead of a zip archive."""
    with path.open("rb") as file:
        if file.read(len(_OLE_SIGNATURE)) != _OLE_SIGNATURE:
            return
        if "EncryptedPackage".encode("utf-16-le") in file.read():
            raise HustingsError(f"{path}: is encrypted. Open it with its password and save a copy without one.")
    raise HustingsError(f"{path}: is in Word's old .doc format, despite its name. Save it as .docx or PDF.")


def _text_parts(path: Path, dropped: Counter[str]) -> BytesIO:
    """A copy of the archive with no pictures, hidden text or contents fields."""
    copy = BytesIO()
    with ZipFile(path) as source, ZipFile(copy, "w") as target:
        parts = [part for part in source.infolist() if part.filename.endswith((".xml", ".rels"))]
        limits.check_size(path, sum(part.file_size for part in parts), limits.MAX_UNZIPPED_BYTES, " of unzipped text")
        for part in parts:
            with source.open(part) as file:
                content = file.read(part.file_size)
            if part.filename.startswith("word/document"):
                content = _prune(content, dropped)
            target.writestr(part.filename, content)
    return copy


def _prune(content: bytes, dropped: Counter[str]) -> bytes:
    root = etree.fromstring(content, etree.XMLParser(resolve_entities=False))
    for reason, query in _UNWANTED.items():
        for element in root.xpath(query, namespaces=_NAMESPACES):
            element.getparent().remove(element)
            dropped[reason] += 1
    etree.strip_tags(root, *_WRAPPERS)
    # mammoth drops page and column breaks, and so joins the words around them.
    for line_break in root.xpath("//w:br[@w:type]", namespaces=_NAMESPACES):
        line_break.attrib.clear()
    # It also reads a text box only from the older of the two forms in which Word saves it.
    for box in reversed(root.xpath(_LONE_BOXES, namespaces=_NAMESPACES)):
        for anchor in box.xpath("ancestor::w:p[1]", namespaces=_NAMESPACES):
            for block in reversed(box):
                anchor.addnext(block)
    return etree.tostring(root)
