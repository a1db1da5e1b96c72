"""Read a PDF's characters, with where each stands, by PDFium."""

import math
import os
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from ctypes import c_double
from threading import Lock

import pypdfium2
from pypdfium2 import raw

from typewriter.files.layout import NEW_PAGE, not_read
from typewriter.files.page_layout import Glyphs, laid_out
from typewriter.files.upload import NO_OCR, Upload
from typewriter.support import limits

_ONE_AT_A_TIME = Lock()  # PDFium is not safe in two threads, even for two documents.
_TAIL = 2048  # bytes in which a whole file says that it ends
_HYPHENS = (0x2, 0xAD, 0xFFFE)  # what PDFium makes of one at the end of a line
_SCANNED = not_read("this page is an image, and there is no OCR.")
_UNKNOWN = "\ufffd"

if hasattr(os, "register_at_fork"):  # A fork waits its turn too, or the child would inherit the lock held.
    os.register_at_fork(
        before=_ONE_AT_A_TIME.acquire,
        after_in_parent=_ONE_AT_A_TIME.release,
        after_in_child=_ONE_AT_A_TIME.release,
    )


def read(upload: Upload) -> list[str]:
    # PDFium would open what there is of a file that is cut off, and say nothing of the pages that it lacks.
    if b"%%EOF" not in upload.data.rstrip(b"\0 \r\n")[-_TAIL:]:
        raise upload.damaged()
    with _ONE_AT_A_TIME, closing(_opened(upload)) as document:
        document.init_forms()
        upload.spent.pages += len(document)
        upload.hold_to(upload.spent.pages, limits.FILE_PAGES, "pages")
        text = upload.joined((_page(upload, document, at) for at in range(len(document))), NEW_PAGE)
    letters = "".join(text.replace(_SCANNED, "").split())
    if not letters:
        raise upload.unreadable(f"it is a scan, or has no text. {NO_OCR}")
    if letters.count(_UNKNOWN) * 4 > len(letters):
        raise upload.unreadable(f"its fonts do not say which letters they draw. {NO_OCR}")
    return [text]


def _opened(upload: Upload) -> pypdfium2.PdfDocument:
    try:
        return pypdfium2.PdfDocument(upload.data)
    except pypdfium2.PdfiumError as error:
        is_encrypted = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise upload.encrypted() if is_encrypted else upload.damaged() from None


def _page(upload: Upload, document: pypdfium2.PdfDocument, number: int) -> str:
    if document.get_formtype():  # What was typed into a form is no text of the page until it is flattened.
        with closing(document[number]) as page:
            raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)
    with closing(document[number]) as page, closing(page.get_textpage()) as text:
        upload.hold_to(text.count_chars(), limits.CONTEXT_CHARACTERS, "characters of text")
        by_angle: dict[int, list[Glyphs]] = defaultdict(list)
        for angle, glyph in _glyphs(text):
            by_angle[angle].append(glyph)
        # Text at another angle, such as a stamp, follows the page's own.
        blocks = [
            _block(glyphs, angle) for angle, glyphs in sorted(by_angle.items(), key=lambda one: -len(one[1]))
        ]
        if any(blocks):
            return "\n\n".join(filter(None, blocks))
        return _SCANNED if any(True for _ in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])) else ""


def _block(glyphs: list[Glyphs], angle: int) -> str:
    return " ".join("".join(glyph.text for glyph in glyphs).split()) if angle % 90 else laid_out(glyphs)


def _glyphs(text: pypdfium2.PdfTextPage) -> Iterator[tuple[int, Glyphs]]:
    """Each character that the page draws, with its angle, and its place once the page is turned by that."""
    handle, box, matrix, x, y = text.raw, raw.FS_RECTF(), raw.FS_MATRIX(), c_double(), c_double()
    for at in range(text.count_chars()):
        code = raw.FPDFText_GetUnicode(handle, at)
        if code <= ord(" ") and raw.FPDFText_IsGenerated(handle, at):
            continue
        raw.FPDFText_GetLooseCharBox(handle, at, box)
        raw.FPDFText_GetCharOrigin(handle, at, x, y)
        raw.FPDFText_GetMatrix(handle, at, matrix)
        angle = round(math.degrees(math.atan2(matrix.b, matrix.a)) / 5) * 5 % 360
        left, right, baseline = {
            90: (box.bottom, box.top, x.value),
            180: (-box.right, -box.left, y.value),
            270: (-box.top, -box.bottom, -x.value),
        }.get(angle, (box.left, box.right, -y.value))
        size = abs(raw.FPDFText_GetFontSize(handle, at)) * math.hypot(matrix.c, matrix.d)
        yield angle, Glyphs(_letter(code), left, right, baseline, size or box.top - box.bottom or 1)


def _letter(code: int) -> str:
    if code in _HYPHENS:
        return "-"
    letter = chr(code) if code <= 0x10FFFF else _UNKNOWN
    return (
        " "
        if letter.isspace()
        else letter
        if letter.isprintable()
        else _UNKNOWN * (code < 0x20 or code > 0xD7FF)
    )
