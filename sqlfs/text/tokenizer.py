"""From a document's text to its terms: strip, segment, filter, stem, and join into n-grams."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from sqlfs.errors import UsageError
from sqlfs.settings import WORD_RULES, TextOptions
from sqlfs.text.folding import BORDER, BREAK, HAN
from sqlfs.text.segmenters import segmenter
from sqlfs.text.wordlists import spelling, stemmer

#: Threads do best on calls this long: shorter ones queue for the GIL, longer ones miss the cache.
CHUNK_CHARACTERS = 12_000

_HAN = re.compile(f"[{HAN}]")
_RESERVED = str.maketrans({BORDER: " ", BREAK: " "})


class Tokenizer:
    """Gives each text's terms in order, as one string: see `folding`."""

    def __init__(self, options: TextOptions) -> None:
        self._options = options
        self._segment = segmenter(options)
        self._patterns = [_compile(pattern) for pattern in options.strip_patterns]
        self._stopwords = frozenset(spelling(options, word) for word in options.stopwords)
        self._stem = stemmer(options)
        self._term = lru_cache(maxsize=1 << 18)(self._term_for)
        #: Whether the segmenter's words are the terms, with no Python run for each of them.
        rules = {name: getattr(options, name) for name in (*WORD_RULES, "strip_boilerplate")}
        self.is_plain = options in (
            TextOptions(user_dict=options.user_dict, **rules),
            TextOptions(tokenizer="whitespace", **rules),
        )

    def __call__(self, texts: Iterable[str]) -> list[str]:
        texts = (
            text.translate(_RESERVED) if BORDER in text or BREAK in text else text for text in texts
        )
        if not self.is_plain:
            return list(map(self._terms, texts))
        return [terms for chunk in _chunks(texts) for terms in self._segment(chunk).split(BORDER)]

    def _terms(self, text: str) -> str:
        for pattern in self._patterns:
            text = pattern.sub(" ", text)
        if self._options.strip_html:
            from sqlfs.text.markup import visible_text

            text = visible_text(text)
        words = self._segment(text).replace(BREAK, f"\n{BREAK}\n").split("\n")
        terms = [self._term(word) for word in words if word]
        return "\n".join([*(term or BREAK for term in terms), BREAK, *self._ngrams(terms)])

    def _term_for(self, word: str) -> str:
        """The term that a word gives, or an empty one if it is dropped."""
        dropped = (
            word == BREAK
            or word in self._stopwords
            or len(word) < self._options.min_length
            or (self._options.han_only and not _HAN.match(word))
        )
        return "" if dropped else self._stem(word)

    def _ngrams(self, terms: list[str]) -> Iterator[str]:
        for size in range(2, self._options.ngrams + 1):
            runs = zip(*(terms[start:] for start in range(size)), strict=False)
            yield from map(" ".join, filter(all, runs))


@lru_cache(maxsize=4)
def tokenizer(options: TextOptions) -> Tokenizer:
    """A tokenizer for these options. Dictionaries are slow to load, so it is kept."""
    return Tokenizer(options)


def tokenize_all(options: TextOptions, texts: Sequence[str]) -> list[str]:
    return tokenizer(options)(texts)


def _chunks(texts: Iterable[str]) -> Iterator[str]:
    chunk: list[str] = []
    size = 0
    for text in texts:
        chunk.append(text)
        size += len(text)
        if size >= CHUNK_CHARACTERS:
            yield f"\n{BORDER}\n".join(chunk)
            chunk, size = [], 0
    if chunk:
        yield f"\n{BORDER}\n".join(chunk)


def _compile(pattern: str) -> re.Pattern[str]:
    try:
        return re.compile(pattern, re.MULTILINE)
    except re.error as error:
        raise UsageError(
            f"--strip-pattern '{pattern}' is no regular expression: {error}."
        ) from None
