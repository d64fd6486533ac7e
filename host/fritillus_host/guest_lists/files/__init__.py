"""A file's bytes as sheets. The contents tell what kind of file it is, whatever it is called."""

import zipfile

from fritillus_host.guest_lists.files.text import text_sheet
from fritillus_host.guest_lists.files.workbooks import explaining_damage, unpacked
from fritillus_host.guest_lists.sheet import MOST_BYTES, SAVE_AS, BadPlan, Sheet

NUMBERS = "it is an Apple Numbers file. In Numbers, choose File, Export To, Excel, and use that"

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_DOCUMENT = "a word processor's document. Copy its names, and paste them in at the desk"
_OTHER_KINDS: dict[bytes | tuple[bytes, ...], str] = {
    b"%PDF": f"a PDF. Open the spreadsheet that it was made from. {SAVE_AS}",
    b"{\\rtf": _DOCUMENT,
    (b"<?xml", b"<html", b"<!DOCTYPE", b"<table"): f"a web page. Open it in Excel. {SAVE_AS}",
    b"SQLite format 3": "an event, not a plan. Name the event's file first, then the plan",
}


def sheets_of(data: bytes, notes: list[str]) -> list[Sheet]:
    """Those that are not hidden. Each workbook's library is loaded late, since that is slow."""
    if len(data) > MOST_BYTES:
        raise BadPlan(
            f"it is over {MOST_BYTES // 10**6} MB, which is the limit. "
            "Copy the names and tables into a new file"
        )
    for magic, kind in _OTHER_KINDS.items():
        if data.startswith(magic):
            raise BadPlan(f"it is {kind}")
    if not data.startswith((_ZIP, _OLD_OFFICE)):
        return [text_sheet(data, notes)]
    with explaining_damage():
        if data.startswith(_ZIP):
            return _zipped(data)
        from fritillus_host.guest_lists.files import xls

        return xls.sheets(data)


def _zipped(data: bytes) -> list[Sheet]:
    file = unpacked(data)
    archive = zipfile.ZipFile(file)
    parts = archive.namelist()
    if any(part.endswith((".iwa", "Index.zip")) for part in parts):
        raise BadPlan(NUMBERS)
    kind = archive.read("mimetype") if "mimetype" in parts else b""
    if "word/document.xml" in parts or kind.endswith(b".text"):
        raise BadPlan(f"it is {_DOCUMENT}")
    from fritillus_host.guest_lists.files import ods, xlsx

    return ods.sheets(file) if kind else xlsx.sheets(file)
