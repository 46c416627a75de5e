"""The four tokenizers. Each turns a text into a string of its words (see `folding`)."""

import re
import warnings
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

from sqlfs.settings import TextOptions
from sqlfs.text.entities import with_entities_read
from sqlfs.text.folding import BREAK, HAN, Folding, normalize, simplified
from sqlfs.text.wholes import HOLE, Wholes
from sqlfs.text.wordlists import dictionary_entries, spelling

Segmenter = Callable[[str], str]

_HAN_RUN = re.compile(f"[{HAN}]+")
# jieba would cut a word with a letter that is neither ASCII nor Chinese into single letters.
_OTHER_LETTER = re.compile(f"[^\0-\x7f{HAN}]")
_OTHER_WORD = re.compile(f"(?<![a-z0-9])([a-z0-9]*[^\0-\x7f{HAN}][^\n{BREAK}{HAN}]*)")
_STRAY_MARKS = re.compile(r"^\W+")
#: Kana, Thai, Lao, Burmese and Khmer, which have no spaces, and no dictionary here.
UNSPACED = (
    "\u3041-\u3096\u309d-\u309f\u30a1-\u30fa\u30fc-\u30ff"
    "\u0e01-\u0e3a\u0e40-\u0e4e\u0e81-\u0ece\u1000-\u103f\u1780-\u17d3"
)
_UNSPACED_RUN = re.compile(f"([{UNSPACED}]+)")


def segmenter(options: TextOptions) -> Segmenter:
    if options.tokenizer == "whitespace":
        return lambda text: "\n".join(text.split())
    if options.tokenizer == "jieba":
        return _Jieba(options)
    return _Chars(options) if options.tokenizer == "chars" else _Auto(options)


class _Auto:
    """Chinese by jieba's dictionary and HMM, in Rust; any other script as whole words."""

    def __init__(self, options: TextOptions) -> None:
        self._options, self._pos = options, options.pos
        self._wholes = Wholes(options)
        self._fold = Folding(self._wholes.signs)
        self._entries = [
            (spelling(options, word), frequency, tag)
            for word, frequency, tag in dictionary_entries(options.user_dict)
        ]
        # Folding would take apart entries such as c++ or new york, so they are cut out first.
        self._phrases = {
            word: tag for word, _, tag in self._entries if re.search(f"[^a-z0-9{HAN}]", word)
        }
        choices = "|".join(map(re.escape, sorted(self._phrases, key=len, reverse=True)))
        self._phrase = re.compile(f"(?<![a-z0-9])({choices})(?!(?<=[a-z0-9])[a-z0-9])")

    def __call__(self, text: str) -> str:
        text = with_entities_read(text) if self._options.entities else text
        if not self._phrases:
            return self._words(text)
        parts = self._phrase.split(spelling(self._options, text))
        parts[::2] = map(self._words, parts[::2])
        parts[1::2] = (self._if_wanted(word, self._phrases[word] or "x") for word in parts[1::2])
        return "\n".join(parts)

    def _words(self, text: str) -> str:
        folded = simplified(self._fold(text)) if self._options.simplify else self._fold(text)
        rest, wholes = self._wholes.take_out(folded)
        if not wholes:
            return self._plain_words(rest)
        parts = [""] * (2 * len(wholes) + 1)
        parts[::2] = self._plain_words(rest).split(HOLE)
        parts[1::2] = (self._if_wanted(whole, "eng") for whole in wholes)
        return "".join(parts)

    def _plain_words(self, folded: str) -> str:
        if folded.isascii() and not self._pos:
            return folded
        if not _OTHER_LETTER.search(folded):
            return self._cut(folded)
        parts = _OTHER_WORD.split(folded)
        parts[::2] = map(self._cut, parts[::2])
        parts[1::2] = (self._if_wanted(self._other(word), "eng") for word in parts[1::2])
        return "\n".join(parts)

    def _other(self, word: str) -> str:
        parts = _UNSPACED_RUN.split(word) if self._options.script_pairs else [word]
        parts[::2] = (_STRAY_MARKS.sub("", part) for part in parts[::2])
        parts[1::2] = ("\n".join(_pairs(run)) or run for run in parts[1::2])
        return "\n".join(parts)

    def _cut(self, folded: str) -> str:
        if self._pos:
            return "\n".join(self._if_wanted(*pair) for pair in self._jieba.tag(folded))
        return folded if folded.isascii() else "\n".join(self._jieba.cut(folded))

    def _if_wanted(self, word: str, tag: str) -> str:
        is_wanted = not self._pos or tag.startswith(self._pos) or word in ("\n", HOLE)
        return word if is_wanted else BREAK

    @cached_property
    def _jieba(self) -> Any:
        import rjieba

        if not self._entries:
            return rjieba
        jieba = rjieba.Jieba()
        for word, frequency, tag in self._entries:
            if _HAN_RUN.search(word):
                jieba.add_word(word, frequency, tag)
        return jieba


class _Chars(_Auto):
    """Chinese as single characters and pairs of them; any other script as whole words."""

    def _cut(self, folded: str) -> str:
        return _HAN_RUN.sub(self._grams, folded)

    @staticmethod
    def _grams(match: re.Match[str]) -> str:
        run = match[0]
        return "\n".join(["", *run, *_pairs(run), ""])


def _pairs(run: str) -> Iterable[str]:
    return map(str.__add__, run, run[1:], strict=False)


class _Jieba:
    """The reference jieba package on the text as it stands. Its words are then folded."""

    def __init__(self, options: TextOptions) -> None:
        with warnings.catch_warnings(action="ignore"):
            import jieba

        self._pos = options.pos
        self._jieba = jieba.Tokenizer()
        # initialize() would log, and would trust a cache in the shared temp folder.
        self._jieba.FREQ, self._jieba.total = self._jieba.gen_pfdict(self._jieba.get_dict_file())
        self._jieba.initialized = True
        for entry in dictionary_entries(options.user_dict):
            self._jieba.add_word(*entry)

    def __call__(self, text: str) -> str:
        return "\n".join(
            normalize(word) if any(map(str.isalnum, word)) else BREAK
            for word in self._cut(text)
            if not word.isspace()
        )

    def _cut(self, text: str) -> Iterable[str]:
        if not self._pos:
            return self._jieba.lcut(text)  # type: ignore[no-any-return]
        return (word if tag.startswith(self._pos) else "." for word, tag in self._tagger.cut(text))

    @cached_property
    def _tagger(self) -> Any:
        with warnings.catch_warnings(action="ignore"):
            from jieba.posseg import POSTokenizer

        return POSTokenizer(self._jieba)
