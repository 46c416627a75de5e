"""Telling text from what the wrong encoding makes of it. chardet has no notion of damage."""

import re
from functools import cache

#: ftfy finds an oddity for every few characters of garbled text, and a rare one in any text.
MOST_ODDITIES = 0.04
#: Western text has hardly any control characters or long runs of accented letters.
MOST_ALIEN = 0.03
#: An encoding under which more of the characters beyond ASCII are unreadable is not likely.
MOST_UNREADABLE = 1 / 3

_CONTROLS = bytes([*range(1, 8), *range(14, 26)])
_ALIEN = re.compile(f"[{_CONTROLS.decode()}]|[\xaa-\u02ff]{{4,}}")
_NOT_ASCII = re.compile(r"[^\0-\x7f]+")
_PAIR = re.compile(r"[\x80-\u07ff]{2}")
_NOT_GBK = re.compile(r"[^\0-\u07ff]|[A-Za-z][^\0-\x7f]|[^\0-\x7f][A-Za-z]")


def could_be_gbk(text: str) -> bool:
    """Whether text read as UTF-8 may be a few Chinese characters: 小说 in GBK reads as С˵."""
    try:
        return not _NOT_GBK.search(text) and bool(
            _PAIR.search(text) and text.encode().decode("gb2312")
        )
    except UnicodeDecodeError:
        return False


def is_garbled(clues: bytes, encoding: str, western: bool) -> bool:
    """Whether the stretches beyond ASCII of some text come out wrong in an encoding."""
    if _is_mostly_utf8(clues) != (encoding == "utf-8"):
        return True
    return western and has_oddities(clues.decode(encoding, "replace"))


def has_oddities(text: str, forgiven: int = 0) -> bool:
    """Whether Western text has more unlikely neighbours, as in Ã©, than chance explains."""
    from ftfy.badness import badness

    return badness(text) > forgiven + MOST_ODDITIES * len(_beyond_ascii(text))


def is_alien(text: str) -> bool:
    """Whether what was read as Western text is another script, or no text at all."""
    return sum(map(len, _ALIEN.findall(text))) > MOST_ALIEN * len(text)


def is_binary(data: bytes) -> bool:
    """Whether some bytes have more control characters than text has."""
    return len(data) - len(data.translate(None, _CONTROLS)) > MOST_ALIEN * len(data)


def likely_encoding(data: bytes) -> str | None:
    """For a message only: the encoding that would leave the least of some bytes unreadable."""
    if _is_mostly_utf8(data):
        return "utf-8"
    wide = ("utf-16-le", "utf-16-be") if 0 in data.rstrip(b"\0") else ()
    shares = {name: _unreadable(data, name) for name in ("gb18030", "cp950", "utf-8", *wide)}
    best = min(shares, key=shares.__getitem__)
    return best if shares[best] <= MOST_UNREADABLE else None


def _is_mostly_utf8(data: bytes) -> bool:
    """Other encodings form valid UTF-8 here and there, but seldom letters that are in use."""
    letters = _beyond_ascii(data.decode(errors="ignore"))
    in_use = "".join(char for char in letters if char >= "\u0900" or char in _alphabets())
    return 3 * len(in_use.encode()) > 2 * len(_beyond_ascii(data.decode("latin-1")))


def _unreadable(data: bytes, encoding: str) -> float:
    text = _beyond_ascii(data.decode(encoding, "replace"))
    lost = sum(char == "\ufffd" or not (char.isprintable() or char.isspace()) for char in text)
    return lost / max(len(text), 1)


def _beyond_ascii(text: str) -> str:
    return "".join(_NOT_ASCII.findall(text))


@cache
def _alphabets() -> frozenset[str]:
    """The characters of Windows' code pages for alphabets."""
    pages = (bytes(range(128, 256)).decode(f"cp{page}", "ignore") for page in range(1250, 1259))
    return frozenset("".join(pages))
