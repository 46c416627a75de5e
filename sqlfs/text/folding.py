"""Folding width, case and script, and telling words from what stands between them.

Tokens travel as one string, in which a line ends at a space and a `BREAK` at anything that a phrase
cannot cross. Whole strings are much cheaper than lists to make and to hand to DuckDB.
"""

import re
import unicodedata
from functools import cache
from typing import Any

#: The ranges of Chinese characters, for use inside a regular expression's [].
HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"

#: Stands where punctuation or a dropped word did.
BREAK = "\x01"

#: A line that stands between texts which are segmented in one go.
BORDER = "\0"

_COMMON_MARKS = " \u3000\r,，。、“”：；（）《》？！"


def normalize(text: str) -> str:
    """NFKC, in lower case."""
    return unicodedata.normalize("NFKC", text).lower()


def simplified(text: str) -> str:
    return text if text.isascii() else str(_opencc().convert(text))


def terms_in(tokens: str) -> list[str]:
    """The terms of a tokenizer's output."""
    return list(filter(None, tokens.replace(BREAK, "\n").split("\n")))


class Folding(dict[int, str]):
    """A table for `str.translate` that normalises words, and spares the signs that are `kept`.

    Those are ranges for a regular expression's []. The table fills as characters are met, so that
    each is looked up in Unicode only once.
    """

    def __init__(self, kept: str) -> None:
        super().__init__({ord(BORDER): BORDER, ord("’"): "'"})
        self._is_kept = re.compile(f"[{kept}]").match
        self._may_change = re.compile(f"[^\n{BREAK}{BORDER}a-z0-9\u4e00-\u9fff{kept}]+")

    def __call__(self, text: str) -> str:
        if text.isascii():
            return text.translate(self)
        # Beyond ASCII, translate is slow. So it gets only the few characters that may change.
        for mark in _COMMON_MARKS:
            text = text.replace(mark, self[ord(mark)])
        text = self._may_change.sub(lambda match: match[0].translate(self), text)
        # NFKC of a text is NFC of its characters' NFKC, and NFC seldom has anything to do.
        return unicodedata.normalize("NFC", text)

    def __missing__(self, code: int) -> str:
        self[code] = folded = "".join(map(self._keep_words, normalize(chr(code))))
        return folded

    def _keep_words(self, character: str) -> str:
        category = unicodedata.category(character)
        if self._is_kept(character):
            return character
        if character.isspace() or character == "\N{ZERO WIDTH SPACE}":
            return "\n"
        if category == "Cf" or "VARIATION SELECTOR" in unicodedata.name(character, ""):
            return ""
        return character if category[0] in "LNM" else BREAK


@cache
def _opencc() -> Any:
    import opencc

    return opencc.OpenCC("t2s")
