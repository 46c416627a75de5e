"""The names of files as text. A folder's name is a class, so a garbled one is refused."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from sqlfs.sources.decoding import advice
from sqlfs.sources.intake import Intake, UnreadableError
from sqlfs.text import charsets


def decode_names(paths: list[bytes], intake: Intake) -> list[str]:
    """Paths as text. Their parts are decoded together, since each says too little."""
    if charsets.is_utf8(b"/".join(paths)):
        return [path.decode() for path in paths]
    parts = dict.fromkeys(part for path in paths for part in path.split(b"/"))
    # A folder that was named in UTF-8 may hold files that were not.
    names = {part: part.decode() for part in parts if _is_surely_utf8(part)}
    unread = [part for part in parts if part not in names]
    encoding = _encoding(charsets.evidence(unread), intake)
    names |= {part: part.decode(encoding, "backslashreplace") for part in unread}
    if encoding != "utf-8":
        intake.notes.append(f"Names read as {encoding} ({charsets.example(names[unread[0]])})")
    return ["/".join(names[part] for part in path.split(b"/")) for path in paths]


def shown_path(path: Path, intake: Intake) -> str:
    """A source's own path. It decides no class, so it is not worth a refusal or a note."""
    if str(path).isprintable():
        return str(path)
    with suppress(UnreadableError):
        return decode_names([os.fsencode(path)], replace(intake, notes=[]))[0]
    return os.fsencode(path).decode(errors="backslashreplace")


def _encoding(clues: bytes, intake: Intake) -> str:
    stated = intake.reading.encoding and charsets.codec(intake.reading.encoding)
    # What was named for the files' content need not fit their names, and UTF-16 never does.
    if stated and stated not in charsets.WIDE and "\ufffd" not in clues.decode(stated, "replace"):
        return stated
    try:
        return charsets.detect(clues, stated or intake.remembered.encoding)
    except charsets.GarbledError as error:
        detail = f"holds a name that {advice(clues, error.likely)}"
        raise UnreadableError("undecodable", detail) from None


def _is_surely_utf8(name: bytes) -> bool:
    """GBK often passes for the two-byte letters of UTF-8, and hardly ever for the longer ones."""
    return name.isascii() or (charsets.is_utf8(name) and max(name) >= 0xE0)
