"""Which encoding some bytes are in. chardet names it, and an answer that garbles is refused."""

import codecs
import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from pathlib import Path

from sqlfs.errors import SourceError

WIDE = ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
CHINESE = ("gb18030", "cp950")
#: Offered to chardet so that they are not mistaken for a usual one. They need `--encoding`.
FOREIGN = ("cp932", "euc_jp", "cp949", "cp1251", "koi8-r", "cp1253", "cp1256", "cp874")
#: Files labelled with the narrower encodings routinely use characters of the wider ones.
SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950", "utf-8-sig": "utf-8"}
#: chardet has learnt all it can from this many bytes.
ENOUGH = 1024
#: ftfy finds an oddity for every few characters of garbled text, and a rare one in any text.
MOST_ODDITIES = 0.1

_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
_NULS = re.compile(rb"\0[^\0]\0{1,3}[^\0]\0")
#: A Chinese character's second byte may be ASCII. Control bytes show chardet what is no such text.
_STRETCH = re.compile(rb"[A-Za-z]{0,8}+(?:[\x80-\xff]++[0-~\x02-\x07\x0e-\x19]{0,8}+)++")
#: Offered only on a sign: Mac's accents and quotes, or a few words on end. Otherwise chardet
#: reads Windows' "don’t" as "donít", and a stray accent as Russian.
_SIGNS = {rb"[\x86-\x90\x9a-\x9f\xd0-\xd5]": ("mac-roman",), rb"([\x80-\xff].?){16}": FOREIGN}
#: Nothing but words of GBK that are valid UTF-8 too: 小说 reads as С˵.
_TWO_WAYS = re.compile(rb"(?:[\0-~]*+(?<![A-Za-z])(?:[\xc4-\xdf][\xa1-\xbf]){2,}+)++[\0-~]*+")


def codec(encoding: str) -> str:
    """The codec that reads files said to be in an encoding."""
    name = codecs.lookup(encoding).name
    return SUPERSETS.get(name, name)


def is_wide(data: bytes) -> bool:
    return data.startswith(_MARKS) or bool(_NULS.search(data, 0, ENOUGH))


def is_utf8(data: bytes) -> bool:
    """Whether some bytes are UTF-8, and could be nothing else."""
    try:
        return data.decode().isascii() or not _TWO_WAYS.fullmatch(data)
    except UnicodeDecodeError:
        return False


def evidence(blocks: Iterable[bytes]) -> bytes:
    """The stretches beyond ASCII, each once. Among much ASCII, chardet would overlook them."""
    found: dict[bytes, None] = {}
    size = 0
    lines = (line for block in blocks if not block.isascii() for line in block.splitlines())
    for stretch in (m[0] for line in lines if not line.isascii() for m in _STRETCH.finditer(line)):
        size += 0 if stretch in found else len(stretch)
        found[stretch] = None
        if size > ENOUGH:
            break
    return b" ".join([b"", *found, b""])


def encoding_of(
    data: bytes,
    stated: str | None,
    remembered: str | None,
    gather: Callable[[list[bytes]], bytes] = evidence,
) -> str:
    """What shows itself to be Unicode is that, whatever was stated. ASCII shows nothing."""
    if is_wide(data) and (wide := _ask(data, WIDE)):
        return wide
    if is_utf8(data) and not (stated and data.isascii()):
        return "utf-8"
    return codec(stated) if stated else _detect(gather([data]), remembered and codec(remembered))


def advice(likely: str | None, text: str) -> str:
    """A phrase, to follow a file's name, on its likely encoding and on what naming it will do."""
    if likely is None:
        return "is not text in a known encoding (name one with --encoding)"
    repair = "loads it with U+FFFD for each damaged byte, if they are few"
    effect = repair if "\ufffd" in text else f"reads it as {example(text)}"
    return f"looks like {likely} (--encoding {likely} {effect})"


def example(text: str) -> str:
    """A few characters by which a person can tell whether an encoding is right."""
    found = re.search(r"[A-Za-z]{0,8}[^\0-\x7f\s][^\0-@\s]{0,11}", text)
    return repr(found[0] if found else text[:12])


def read_text(path: Path) -> str:
    """The text of a file that is no source of documents, such as a word list."""
    try:
        data = path.read_bytes()
        return data.decode(encoding_of(data, None, None)).replace("\0", "").removeprefix("\ufeff")
    except OSError as error:
        raise SourceError(f"{path} cannot be read ({error.strerror}). Check the path.") from None
    except SourceError, UnicodeError:
        raise SourceError(f"{path} is not text in a known encoding. Save it as UTF-8.") from None


@lru_cache(maxsize=8)  # The tiny files of a folder all ask the same.
def _detect(clues: bytes, remembered: str | None) -> str:
    """chardet's answer, unless it garbles. One that the user once named needs no naming again."""
    offered = [name for sign, names in _SIGNS.items() if re.search(sign, clues) for name in names]
    found = _ask(clues, ["utf-8", *CHINESE, "cp1252", *offered, remembered or "utf-8"])
    # chardet knows no damage. A cut in UTF-8 spoils one character, and other encodings spoil most.
    is_cut = 3 * clues.decode(errors="replace").count("\ufffd") <= _high(clues.decode("latin-1"))
    if found and not (
        is_cut or found in FOREIGN or _is_odd(clues[:ENOUGH].decode(found, "ignore"))
    ):
        return found
    intact = {name: clues.decode(name, "ignore").encode(name) for name in CHINESE}
    chinese = (
        name for name in CHINESE if _ask(intact[name], [*CHINESE, "cp1252", *FOREIGN]) == name
    )
    likely = (
        "gb18030" if _TWO_WAYS.fullmatch(clues) else "utf-8" if is_cut else next(chinese, found)
    )
    if likely and likely == remembered:
        return likely
    raise SourceError(advice(likely, clues.decode(likely or "ascii", "replace")))


def _ask(clues: bytes, candidates: Iterable[str]) -> str | None:
    import chardet.registry

    known = list(filter(chardet.registry.lookup_encoding, candidates))
    found = chardet.detect(clues, max_bytes=ENOUGH, include_encodings=known, no_match_encoding=None)
    return found["encoding"] and codec(found["encoding"])


def _is_odd(text: str) -> bool:
    from ftfy.badness import badness

    return badness(text) > MOST_ODDITIES * _high(text)


def _high(text: str) -> int:
    """How many characters are beyond ASCII."""
    return len(text) - len(text.encode("ascii", "ignore"))
