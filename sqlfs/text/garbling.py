"""Telling text from what the wrong encoding makes of it. chardet has no notion of damage."""

import re
from functools import cache

WESTERN = ("cp1252", "mac-roman")
BIG5 = ("cp950", "big5hkscs")

#: ftfy finds an oddity for every few characters of garbled text, and a rare one in any text.
MOST_ODDITIES = 0.04
#: Western text has hardly any control characters or long runs of accented letters.
MOST_ALIEN = 0.03
#: Chinese text has few rare characters. Read in another encoding than its own, about half are.
MOST_RARE = 0.3

_CONTROLS = bytes([*range(1, 8), *range(14, 26)])
_ALIEN = re.compile(f"[{_CONTROLS.decode()}]|[\xaa-\u02ff]{{4,}}")
_NOT_ASCII = re.compile(r"[^\0-\x7f]+")
#: Chinese, byte by byte: every other one may be ASCII.
_DENSE = re.compile(r"(?:[^\0-\x7f][@-~]?){5,}")
_PAIR = re.compile(r"[\x80-\u07ff]{2}")
_NOT_GBK = re.compile(r"[^\0-\u07ff]|[A-Za-z][^\0-\x7f][A-Za-z]")
#: What a cut leaves of a dash, a curly quote or an emoji in UTF-8.
_CUT_SIGN = re.compile(rb"(?:\xe2\x80|\xf0\x9f[\x80-\xbf]?+)(?![\x80-\xff])")


def could_be_gbk(text: str) -> bool:
    """Whether text read as UTF-8 may be a few Chinese characters: 小说 in GBK reads as С˵."""
    if _NOT_GBK.search(text) or not _PAIR.search(text):
        return False
    return "\ufffd" not in text.encode().decode("gb2312", "replace")


def is_garbled(clues: bytes, encoding: str) -> bool:
    """Whether the stretches beyond ASCII of some text come out wrong in an encoding."""
    if is_mostly_utf8(clues) != (encoding == "utf-8"):
        return True
    text = clues.decode(encoding, "replace")
    letters = _beyond_ascii(text)
    if encoding in WESTERN:
        dense = [run for run in map(_beyond_ascii, _DENSE.findall(text)) if len(set(run)) > 3]
        return 2 * sum(map(len, dense)) > len(letters) or has_oddities(text)
    rare = sum(_is_rare(char, encoding) for char in letters)
    return rare > max(MOST_RARE * len(letters), 1)


def is_mostly_utf8(data: bytes) -> bool:
    """Other encodings form valid UTF-8 here and there, but seldom letters that are in use."""
    letters = _beyond_ascii(data.decode(errors="ignore"))
    in_use = "".join(char for char in letters if char >= "\u0900" or char in _alphabets())
    size = len(in_use.encode()) + sum(map(len, _CUT_SIGN.findall(data)))
    return 3 * size > 2 * len(_beyond_ascii(data.decode("latin-1")))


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


def _is_rare(char: str, encoding: str) -> bool:
    """Big5 and GB2312 both list their common characters first."""
    if encoding in BIG5:
        return char.encode("cp950", "replace") > b"\xc6\x7e"
    is_private = "\ue000" <= char <= "\uf8ff"
    return is_private or (encoding == "gb18030" and char.encode("gb2312", "replace") > b"\xd8")


def _beyond_ascii(text: str) -> str:
    return "".join(_NOT_ASCII.findall(text))


@cache
def _alphabets() -> frozenset[str]:
    """The characters of Windows' code pages for alphabets."""
    pages = (bytes(range(128, 256)).decode(f"cp{page}", "ignore") for page in range(1250, 1259))
    return frozenset("".join(pages))
