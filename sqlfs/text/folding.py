"""Folding width and case, and telling words from what stands between them.

Terms travel as one string with a term on each line, and blank lines to be ignored. Whole strings
are much cheaper than lists to make and to hand to DuckDB, which splits and counts them.
"""

import re
import unicodedata

#: The ranges of Chinese characters, for use inside a regular expression's [].
HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"

#: A line that stands where punctuation or a dropped word did, so that no n-gram spans it.
BREAK = "\x01"

#: A line that stands between texts which are segmented in one go.
BORDER = "\0"

_COMMON_MARKS = " \u3000\r,.，。、“”：；（）《》？！"
_MAY_CHANGE = re.compile(f"[^\n{BREAK}{BORDER}a-z0-9\u4e00-\u9fff]+")


def normalize(text: str) -> str:
    """NFKC, in lower case."""
    return unicodedata.normalize("NFKC", text).lower()


class Folding(dict[int, str]):
    """A table for `str.translate` that normalises words and ends a line at anything else.

    It fills as characters are met, so that each is looked up in Unicode only once.
    """

    def __init__(self, mark_breaks: bool = False) -> None:
        super().__init__({ord(BORDER): BORDER})
        self._punctuation = f"\n{BREAK}\n" if mark_breaks else "\n"

    def __call__(self, text: str) -> str:
        if text.isascii():
            return text.translate(self)
        # Beyond ASCII, translate is slow. So it gets only the few characters that may change.
        for mark in _COMMON_MARKS:
            text = text.replace(mark, self[ord(mark)])
        text = _MAY_CHANGE.sub(lambda match: match[0].translate(self), text)
        # NFKC of a text is NFC of its characters' NFKC, and NFC seldom has anything to do.
        return unicodedata.normalize("NFC", text)

    def __missing__(self, code: int) -> str:
        self[code] = folded = "".join(map(self._keep_words, normalize(chr(code))))
        return folded

    def _keep_words(self, character: str) -> str:
        category = unicodedata.category(character)
        if character.isspace() or character == "\N{ZERO WIDTH SPACE}":
            return "\n"
        if category == "Cf" or "VARIATION SELECTOR" in unicodedata.name(character, ""):
            return ""
        return character if category[0] in "LNM" else self._punctuation
