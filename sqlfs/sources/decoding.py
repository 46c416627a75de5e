"""Bytes to text. Beautiful Soup names the encoding; an answer that cannot be right is refused."""

import codecs
import io
import logging
import re
from collections.abc import Iterator
from functools import cache
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from bs4.dammit import UnicodeDammit

from sqlfs.errors import SourceError
from sqlfs.settings import Layout, Reading
from sqlfs.sources import limits
from sqlfs.sources.intake import Intake, UnreadableError

BLOCK = 2**18
MOST_DAMAGE = 0.01
#: A "Western" text with more control bytes or long non-ASCII runs than this is something else.
MOST_FOREIGN = 0.03
WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
#: Files labelled with the narrower encodings routinely use characters of the wider ones.
SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950"}
CHINESE = {"gb18030", "cp950", "big5hkscs"}
NON_ASCII_RUN = re.compile(rb"[\x80-\xff]+")
CONTROL_BYTES = bytes([*range(8), *range(14, 26)])

#: Stands for one undecodable byte. No decoder yields a lone surrogate, so it can be counted.
DAMAGE = "\udfff"


def _mark_damage(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return DAMAGE * (error.end - error.start), error.end


codecs.register_error("sqlfs.mark", _mark_damage)
# With no handler at all, the library's warnings would go to standard error.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())


class Decoder:
    """Decodes one file, and keeps count of its damaged bytes."""

    def __init__(self, name: str, intake: Intake, sample: bytes, size: int) -> None:
        self.name, self.intake, self.damaged = name, intake, 0
        stated, hint = intake.reading.encoding, intake.remembered.encoding
        self.encoding = _codec(stated or detect(sample, hint, intake.chinese_encoding))
        if self.encoding in CHINESE:
            intake.chinese_encoding = self.encoding
        vouched_for = stated or (hint and _codec(hint) == self.encoding)
        self.allowance = size * MOST_DAMAGE if vouched_for else 0

    def mend(self, text: str) -> str:
        """Text without NUL padding, and with U+FFFD for each damaged byte."""
        if DAMAGE in text:
            self.damaged += text.count(DAMAGE)
            if self.damaged >= self.allowance:
                detail = f"is not valid {self.encoding} (name its encoding with --encoding)"
                raise UnreadableError("undecodable", detail)
            text = text.replace(DAMAGE, "\ufffd")
        return text.replace("\0", "").removeprefix("\ufeff")

    def report(self) -> None:
        """Tell the user of any repair."""
        if self.damaged:
            unit = "byte" if self.damaged == 1 else "bytes"
            self.intake.notes.append(f"{self.name}: repaired {self.damaged} damaged {unit}")


def decode(data: bytes, name: str, intake: Intake) -> str:
    """The text of a whole file."""
    decoder = Decoder(name, intake, data, len(data))
    text = decoder.mend(data.decode(decoder.encoding, "sqlfs.mark"))
    decoder.report()
    return text


def decode_lines(file: BinaryIO, name: str, intake: Intake) -> Iterator[str]:
    """The lines of a file of any size, with their line ends."""
    size = file.seek(0, io.SEEK_END)
    decoder = Decoder(name, intake, _sample(file), size)
    file.seek(0)

    def blocks() -> Iterator[io.StringIO]:
        with io.TextIOWrapper(file, decoder.encoding, "sqlfs.mark", newline="") as text:
            while block := text.read(BLOCK):
                rest = text.readline(limits.DOCUMENT)
                if len(rest) == limits.DOCUMENT:
                    detail = f"has a line {limits.exceeded(limits.DOCUMENT)}"
                    raise UnreadableError("too large", detail)
                yield io.StringIO(decoder.mend(block + rest), newline="")
        decoder.report()

    return chain.from_iterable(blocks())


def read_text(path: Path) -> str:
    """The text of a file that is no source of documents, such as a word list."""
    try:
        return decode(path.read_bytes(), str(path), Intake(Reading(), Layout(), False, False))
    except UnreadableError:
        raise SourceError(f"{path} is not text in a known encoding. Save it as UTF-8.") from None


def detect(data: bytes, hint: str | None = None, beside: str | None = None) -> str:
    """The encoding of `data`. What the content leaves open is settled by the encoding of the
    files `beside` it, or by a `hint` that the user once gave.
    """
    if data.startswith(WIDE_MARKS):
        return "utf-32" if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)) else "utf-16"
    # NUL padding misleads the library, and it would believe a leading <?xml encoding=...?>.
    plain = data.replace(b"\0", b"").removeprefix(codecs.BOM_UTF8).lstrip(b"< \t\r\n")
    if not plain:
        return "utf-8"
    answer = UnicodeDammit(plain, user_encodings=["utf-8"])
    found = _codec(answer.original_encoding or "cp1252")
    if (found == "utf-8" or found in CHINESE) and not answer.contains_replacement_characters:
        return found
    # Western accents come one or two at a time. Chinese punctuation in English comes in pairs.
    runs = list(map(len, NON_ASCII_RUN.findall(plain)))
    if beside and 2 * runs.count(1) < len(runs):
        return beside
    controls = len(unpadded := data.rstrip(b"\0")) - len(unpadded.translate(None, CONTROL_BYTES))
    if controls + sum(run for run in runs if run > 3) < MOST_FOREIGN * len(unpadded):
        return hint if hint and _is_single_byte(hint) else "cp1252"
    if hint:
        return hint
    raise UnreadableError(
        "undecodable", "is not text in a known encoding (name one with --encoding)"
    )


def _is_single_byte(encoding: str) -> bool:
    return len("é中".encode(encoding, "replace")) == 2


@cache
def _codec(encoding: str) -> str:
    name = codecs.lookup(encoding).name
    return SUPERSETS.get(name, name)


def _sample(file: BinaryIO) -> bytes:
    """The first lines that say anything about the encoding, however far in they are."""
    file.seek(0)
    sample = b""
    while len(sample) < BLOCK // 4 and (block := file.read(BLOCK)):
        block += file.readline(limits.DOCUMENT)
        if not block.isascii():
            sample += b"".join(line for line in block.splitlines(True) if not line.isascii())
    return sample
