"""The labels in a cell: one, a list, a list written out, or joined by a separator."""

import ast
import json
import re
from collections.abc import Callable, Iterable
from functools import lru_cache

from sqlfs.settings import Layout
from sqlfs.sources.records import Label

SPELLED = {"\\n": "\n", "newline": "\n", "\\t": "\t", "tab": "\t", "space": " ", "comma": ","}

_QUOTED = r"""'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+\""""
_ITEM = re.compile(rf"(?:np\.\w+\()?(?:({_QUOTED})|(-?\d+(?:\.\d+)?))\)?")
_ITEMS = rf"\s*+(?:(?:np\.\w+\((?:{_QUOTED}|\d+)\)|{_QUOTED}|%s)(?:\s*+,\s*+|\s++|(?=.$)))*+"
#: As JSON, Python and NumPy print a list. Only square brackets may hold bare numbers.
_LIST = re.compile(
    r"\[" + _ITEMS % r"-?\d+(?:\.\d+)?" + r"\]|[({]" + _ITEMS % "(?!)" + r"[)}]|set\(\)"
)


def splitter(layout: Layout) -> Callable[[str], tuple[str, ...] | None]:
    """What gives the labels that a cell's text lists, or None if it is no list."""
    marks = [SPELLED.get(mark, mark) for mark in layout.label_separator if mark]
    separator = re.compile("|".join(map(re.escape, sorted(marks, key=len, reverse=True))))

    @lru_cache(maxsize=2**16)
    def split(text: str) -> tuple[str, ...] | None:
        if not layout.whole_labels and _LIST.fullmatch(text):
            return tuple(number or _unquoted(quoted) for quoted, number in _ITEM.findall(text))
        return tuple(separator.split(unbracketed(text))) if marks else None

    return split


def unbracketed(text: str) -> str:
    """DuckDB and Spark print a list as [a, b], and PostgreSQL as {a,b}."""
    found = re.fullmatch(r"\[([^\[\]]*)\]|\{([^{}]*)\}", text)
    return (found[1] or found[2] or "") if found else text


def combined(labels: Iterable[str], identity: Callable[[str], str]) -> Label:
    """A list of labels as a document's, with each class once."""
    found: dict[str, str] = {}
    for label in filter(None, map(str.strip, labels)):
        found.setdefault(identity(label), label)
    return next(iter(found.values())) if len(found) == 1 else tuple(found.values())


def _unquoted(literal: str) -> str:
    if "\\" not in literal:
        return literal[1:-1]
    for parse in json.loads, ast.literal_eval:
        try:
            return str(parse(literal)).encode(errors="replace").decode().replace("\0", "")
        except ValueError, SyntaxError:
            continue
    return literal[1:-1]
