"""The text and the names of a source's files, with an account of how they were read."""

import codecs
import io
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import chain
from typing import BinaryIO

from sqlfs.errors import SourceError
from sqlfs.sources import limits
from sqlfs.sources.intake import Intake, UnreadableError
from sqlfs.text import charsets
from sqlfs.text.charsets import evidence, is_utf8, is_wide

BLOCK = 2**18
#: With fewer different bytes beyond ASCII than this, a file is judged along with its folder.
TELLING = 18
#: A named encoding may leave this share of a file's bytes undecodable, or one cut character.
MOST_DAMAGE, CUT_CHARACTER = 0.01, 3
#: Stands for one undecodable byte. No decoder yields a lone surrogate, so it can be counted.
DAMAGE = "\udfff"
codecs.register_error("sqlfs.mark", lambda e: (DAMAGE * (e.end - e.start), e.end))


def folder_decoder(
    contents: Callable[[], Iterable[bytes]], intake: Intake
) -> Callable[[bytes, str], str]:
    """What decodes each file of a folder. `contents` gives them all, should one say too little."""

    @cache
    def pooled() -> dict[bool, bytes]:
        each = {evidence([data]) for data in contents() if not (is_utf8(data) or is_wide(data))}
        # In the order of a checksum, the sample owes nothing to the files' names.
        mixed = sorted(each, key=zlib.crc32)
        return {kind: evidence(e for e in mixed if _has_pairs(e) == kind) for kind in (False, True)}

    def gather(blocks: list[bytes]) -> bytes:
        own = evidence(blocks)
        return own if sum(byte > 127 for byte in set(own)) >= TELLING else pooled()[_has_pairs(own)]

    def decode(data: bytes, name: str) -> str:
        encoding = _encoding(data, intake.reading.encoding, intake, gather)
        text = data.decode(encoding, "sqlfs.mark")
        return "".join(_mended([text], encoding, len(data), name, intake))

    return decode


def decode_lines(file: BinaryIO, name: str, intake: Intake) -> Iterator[str]:
    """The lines of a file of any size, with their line ends."""
    if not is_wide(sample := file.read(charsets.ENOUGH)):
        file.seek(0)
        sample = evidence(iter(lambda: file.read(BLOCK) + file.readline(limits.DOCUMENT), b""))
    encoding, size = _encoding(sample, intake.reading.encoding, intake), file.seek(0, io.SEEK_END)
    file.seek(0)

    def blocks() -> Iterator[str]:
        with io.TextIOWrapper(file, encoding, "sqlfs.mark", newline="") as text:
            while block := text.read(BLOCK):
                if len(rest := text.readline(limits.DOCUMENT)) == limits.DOCUMENT:
                    raise long_line()
                yield block + rest

    texts = _mended(blocks(), encoding, size, name, intake)
    return chain.from_iterable(io.StringIO(text, newline="") for text in texts)


def long_line() -> UnreadableError:
    return UnreadableError("too large", f"has a line {limits.exceeded(limits.DOCUMENT)}")


def decode_names(paths: list[bytes], intake: Intake) -> list[str]:
    """Paths as text. They are judged together, since each says too little."""
    if is_utf8(b"/".join(paths)):
        return [path.decode() for path in paths]
    parts = sorted({part for path in paths for part in path.split(b"/")})
    # A folder named in UTF-8 may hold files that are not. GBK passes for its short letters only.
    legacy = [p for p in parts if not (p.isascii() or (is_utf8(p) and max(p) >= 0xE0))]
    clues, stated = evidence(legacy), intake.reading.encoding
    # What was named for the files' content need not fit their names, and UTF-16 never does.
    if stated and (
        len("/".encode(stated)) > 1 or DAMAGE in clues.decode(charsets.codec(stated), "sqlfs.mark")
    ):
        stated = None
    encoding = _encoding(clues, stated, intake, subject="holds a name that ")
    names = {part: part.decode(encoding) for part in legacy}
    intake.notes.append(f"Names read as {encoding} ({charsets.example(names[legacy[0]])})")
    return ["/".join(names.get(p) or p.decode() for p in path.split(b"/")) for path in paths]


def _encoding(
    data: bytes,
    stated: str | None,
    intake: Intake,
    gather: Callable[[list[bytes]], bytes] = evidence,
    subject: str = "",
) -> str:
    try:
        return charsets.encoding_of(data, stated, intake.remembered.encoding, gather)
    except SourceError as error:
        raise UnreadableError("undecodable", f"{subject}{error}") from None


def _mended(
    texts: Iterable[str], encoding: str, size: int, name: str, intake: Intake
) -> Iterator[str]:
    """A file's text without NULs. Slight damage is repaired, if the user has named the encoding."""
    named, damaged, example = intake.remembered.encoding, 0, ""
    for text in texts:
        if DAMAGE in text:
            damaged, text = damaged + text.count(DAMAGE), text.replace(DAMAGE, "\ufffd")
            if not (intake.reading.encoding or (named and charsets.codec(named) == encoding)):
                raise UnreadableError("undecodable", charsets.advice(encoding, text))
            if damaged > max(size * MOST_DAMAGE, CUT_CHARACTER):
                detail = f"is not valid {encoding}, and too damaged to repair (check --encoding)"
                raise UnreadableError("undecodable", detail)
        if not (example or encoding.startswith("utf") or text.isascii()):
            example = charsets.example(text)
        yield text.replace("\0", "").removeprefix("\ufeff")
    if example:
        intake.tally(f"Read as {encoding}", f"{name} ({example})")
    if damaged:
        intake.tally("Repaired, with U+FFFD for each damaged byte", name)


def _has_pairs(clues: bytes) -> bool:
    """Western accents stand alone, so that Chinese files say nothing about them."""
    return bool(re.search(rb"[\x80-\xff]{2}", clues))
