"""Which encoding some bytes are in. chardet names it, and an answer that garbles is refused."""

import codecs
import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from sqlfs.errors import SourceError
from sqlfs.text.garbling import BIG5, WESTERN, could_be_gbk, is_garbled, is_mostly_utf8

LEGACY = ("gb18030", *BIG5, *WESTERN)
USUAL = ("utf-8", *LEGACY)
#: Offered to chardet so that they are not mistaken for a usual one. They need `--encoding`.
FOREIGN = (
    *("cp932", "euc_jis_2004", "cp949"),
    *("cp1251", "koi8-r", "cp1253", "cp1255", "cp1256", "cp874"),
)
WIDE = ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
#: Files labelled with the narrower encodings routinely use characters of the wider ones.
SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950", "utf-8-sig": "utf-8"}

#: chardet has learnt all it can from this many bytes of evidence.
ENOUGH = 4096
#: It takes this many different bytes beyond ASCII to tell Chinese from another script.
TELLING = 12
#: An encoding is not likely unless it reads this share of the evidence.
MOSTLY = 0.85

_WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
_NUL_IN_TEXT = re.compile(rb"[^\0]\0{1,3}(?=[^\0])")
_RUN = re.compile(rb"[\x80-\xff]+")
# The second byte of a Chinese character may be ASCII, though never below "0".
_STRETCH = re.compile(rb"(?:[\x80-\xff]++[0-~]{0,8}+)++")
_WORD_START = re.compile(rb"[A-Za-z]*\Z")
_EXAMPLE = re.compile(r"[A-Za-z]{0,8}[^\0-\x7f\s][^\0-/:-@\s]{0,11}")
_ASCII = bytes(range(128))
#: The signs and small letters of cp1252. MacRoman has most of its letters and quotes elsewhere.
_EVERYDAY = "€…‘’“”•–—™".encode("cp1252") + bytes([*range(0xA0, 0xC0), *range(0xE0, 0x100)])


class GarbledError(SourceError):
    """Bytes that make no text as they are, with the encoding that they are `likely` to be in."""

    def __init__(self, likely: str | None) -> None:
        super().__init__("The text is damaged, or in an encoding that has to be named.")
        self.likely = likely


def codec(encoding: str) -> str:
    """The codec that reads files said to be in an encoding."""
    name = codecs.lookup(encoding).name
    return SUPERSETS.get(name, name)


def is_utf8(data: bytes) -> bool:
    """Whether some bytes are UTF-8, and could be nothing else."""
    try:
        return data.isascii() or not could_be_gbk(data.decode())
    except UnicodeDecodeError:
        return False


def unicode_form(data: bytes) -> str | None:
    """The form of Unicode that some bytes are plainly in, if any. UTF-8 needs no library."""
    if data.startswith(_WIDE_MARKS):
        return "utf-32" if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)) else "utf-16"
    start = data[:ENOUGH]
    # chardet would take one stray NUL in a short text, or padding, for a sign of UTF-16.
    if 0 in start and len(_NUL_IN_TEXT.findall(start)) > 1 and (wide := _ask(start, WIDE)):
        return wide
    return "utf-8" if is_utf8(data) else None


def example(text: str) -> str:
    """A few characters by which a person can tell whether an encoding is right."""
    found = _EXAMPLE.search(text)
    return repr(found[0] if found else text[:12])


def evidence(parts: Iterable[bytes], most: int = ENOUGH) -> bytes:
    """The stretches beyond ASCII, each once. Among much ASCII, chardet would overlook them."""
    found: dict[bytes, None] = {}
    size = 0
    for stretch in _stretches(parts):
        if stretch not in found:
            found[stretch] = None
            if (size := size + len(stretch)) >= most:
                break
    return b" ".join([*found, b""])


def variety(clues: bytes) -> int:
    """How many different bytes beyond ASCII there are. Repeating one adds no evidence."""
    return len(set(clues.translate(None, _ASCII)))


def are_accents(clues: bytes) -> bool:
    """Whether bytes beyond ASCII mostly stand alone, which Chinese punctuation never does."""
    runs = _RUN.findall(clues)
    return 2 * sum(len(run) == 1 for run in runs) >= len(runs)


def is_telling(clues: bytes) -> bool:
    """Whether there is evidence enough to tell one script from another."""
    return variety(clues) >= TELLING and not are_accents(clues)


def detect(clues: bytes, remembered: str | None = None) -> str:
    """The encoding that some evidence points to.

    One that the user once named settles what the evidence leaves open, and needs no naming again.
    """
    remembered = remembered and codec(remembered)
    found = _ask(clues, _candidates(clues)) or "cp1252"
    if remembered and not is_telling(clues) and _family(remembered) == _family(found):
        found = remembered
    garbled = is_garbled(clues, found)
    if found in USUAL and not garbled:
        return found
    likely = likely_encoding(clues) or (None if garbled else found)
    if likely is None or likely != remembered:
        raise GarbledError(likely)
    return likely


def likely_encoding(clues: bytes) -> str | None:
    """For a refusal to name: the encoding that the evidence points to once its damage is gone."""
    if is_mostly_utf8(clues):
        return "utf-8"
    for encoding in "gb18030", "cp950":
        intact = clues.decode(encoding, "ignore").encode(encoding)
        if len(intact) >= MOSTLY * len(clues) and _ask(intact, LEGACY + FOREIGN) == encoding:
            return encoding
    return None


def byte_order(data: bytes, form: str) -> str:
    """UTF-16 or UTF-32 in the order that shows more spaces and line ends."""
    return max(
        (f"{form}-le", f"{form}-be"),
        key=lambda name: sum(map(data.decode(name, "ignore").count, " \t\r\n")),
    )


def read_text(path: Path) -> str:
    """The text of a file that is no source of documents, such as a word list."""
    try:
        data = path.read_bytes()
        text = data.decode(unicode_form(data) or detect(evidence([data])))
    except OSError as error:
        raise SourceError(f"{path} cannot be read ({error.strerror}). Check the path.") from None
    except (GarbledError, UnicodeDecodeError):
        raise SourceError(
            f"{path} is damaged, or not text in a known encoding. Save it as UTF-8."
        ) from None
    return text.replace("\0", "").removeprefix("\ufeff")


def _stretches(parts: Iterable[bytes]) -> Iterator[bytes]:
    for data in parts:
        for match in _STRETCH.finditer(data):
            before = _WORD_START.search(data, max(match.start() - 8, 0), match.start())
            yield data[(before or match).start() : match.end()]


def _candidates(clues: bytes) -> tuple[str, ...]:
    """The encodings that there is evidence enough to choose among."""
    if is_telling(clues):
        return USUAL + FOREIGN
    # Windows' apostrophe is a letter in MacRoman, and chardet finds "donít" as likely as "don’t".
    high = clues.translate(None, _ASCII)
    is_everyday = len(high.translate(None, _EVERYDAY)) < 0.2 * len(high)
    return tuple(name for name in USUAL if name != "mac-roman" or not is_everyday)


def _ask(clues: bytes, candidates: tuple[str, ...]) -> str | None:
    import chardet

    found = chardet.detect(
        clues,
        include_encodings=candidates,
        compat_names=False,
        no_match_encoding=None,
        empty_input_encoding=None,
    )["encoding"]
    # chardet has one name for every kind of Big5. Windows writes most, but no Hong Kong characters.
    is_windows = found == "big5hkscs" and "\ufffd" not in clues.decode("cp950", "replace")
    return "cp950" if is_windows else found and codec(found)


@cache
def _family(encoding: str) -> tuple[int, int]:
    """The bytes that a letter and a Chinese character take. Little evidence shows no more."""
    return len("a".encode(encoding)), len("中".encode(encoding, "replace"))
