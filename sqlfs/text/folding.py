"""Folding width and case, and telling words from what stands between them.

Terms travel as one string with a term on each line, and blank lines to be ignored. Whole strings
are much cheaper than lists to make and to hand to DuckDB, which splits and counts them.
"""

import unicodedata

#: The ranges of Chinese characters, for use inside a regular expression's [].
HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"

#: A line that stands where punctuation or a dropped word did, so that no n-gram spans it.
BREAK = "\x1f"


def normalize(text: str) -> str:
    """NFKC, in lower case."""
    return unicodedata.normalize("NFKC", text).lower()


class Folding(dict[int, str]):
    """A table for `str.translate` that normalises words and ends a line at anything else.

    It fills as characters are met, so that each is looked up in Unicode only once.
    """

    def __init__(self, mark_breaks: bool = False) -> None:
        super().__init__()
        self._punctuation = f"\n{BREAK}\n" if mark_breaks else "\n"

    def __call__(self, text: str) -> str:
        # NFKC of a text is NFC of its characters' NFKC, and NFC seldom has anything to do.
        return unicodedata.normalize("NFC", text.translate(self))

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
