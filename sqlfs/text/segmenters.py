"""The four tokenizers. Each turns a text into its words, one on each line (see `folding`)."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

from sqlfs.settings import TextOptions
from sqlfs.text.folding import BREAK, HAN, Folding, normalize
from sqlfs.text.wordlists import dictionary_entries

Segmenter = Callable[[str], str]

_HAN_RUN = re.compile(f"[{HAN}]+")
# jieba would cut a word with a letter that is neither ASCII nor Chinese into single letters.
_OTHER_LETTER = re.compile(f"[^\0-\x7f{HAN}]")
_OTHER_WORD = re.compile(f"(?<![a-z0-9])([a-z0-9]*[^\0-\x7f{HAN}][^\n{HAN}]*)")
_STRAY_MARKS = re.compile(r"^\W+")


def segmenter(options: TextOptions) -> Segmenter:
    if options.tokenizer == "whitespace":
        return lambda text: "\n".join(text.split())
    if options.tokenizer == "jieba":
        return _Jieba(options)
    return _Chars(options) if options.tokenizer == "chars" else _Auto(options)


class _Auto:
    """Chinese by jieba's dictionary and HMM, in Rust; any other script as whole words."""

    def __init__(self, options: TextOptions) -> None:
        self._fold = Folding(mark_breaks=options.ngrams > 1)
        self._pos = options.pos
        self._entries = [
            (normalize(word), frequency, tag)
            for word, frequency, tag in dictionary_entries(options.user_dict)
        ]
        # Folding would take apart entries such as c++ or new york, so they are cut out first.
        self._phrases = {
            word: tag for word, _, tag in self._entries if re.search(f"[^a-z0-9{HAN}]", word)
        }
        choices = "|".join(map(re.escape, sorted(self._phrases, key=len, reverse=True)))
        self._phrase = re.compile(f"(?<![a-z0-9])({choices})(?!(?<=[a-z0-9])[a-z0-9])")

    def __call__(self, text: str) -> str:
        if not self._phrases:
            return self._words(text)
        parts = self._phrase.split(normalize(text))
        parts[::2] = map(self._words, parts[::2])
        parts[1::2] = (self._if_wanted(word, self._phrases[word] or "x") for word in parts[1::2])
        return "\n".join(parts)

    def _words(self, text: str) -> str:
        folded = self._fold(text)
        if folded.isascii() and not self._pos:
            return folded
        if not _OTHER_LETTER.search(folded):
            return self._cut(folded)
        parts = _OTHER_WORD.split(folded)
        parts[::2] = map(self._cut, parts[::2])
        parts[1::2] = (self._if_wanted(_STRAY_MARKS.sub("", word), "eng") for word in parts[1::2])
        return "\n".join(parts)

    def _cut(self, folded: str) -> str:
        if self._pos:
            return "\n".join(self._if_wanted(*pair) for pair in self._jieba.tag(folded))
        return folded if folded.isascii() else "\n".join(self._jieba.cut(folded))

    def _if_wanted(self, word: str, tag: str) -> str:
        return word if not self._pos or tag.startswith(self._pos) or word == "\n" else BREAK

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
        return "\n".join(["", *run, *map(str.__add__, run, run[1:]), ""])


class _Jieba:
    """The reference jieba package on the text as it stands. Its words are then folded."""

    def __init__(self, options: TextOptions) -> None:
        import warnings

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
        from jieba.posseg import POSTokenizer

        return POSTokenizer(self._jieba)
