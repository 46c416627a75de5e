"""Lists of words that users bring: stop words, dictionaries, and terms to keep or exclude."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from sqlfs.errors import SourceError
from sqlfs.settings import TextOptions
from sqlfs.text.folding import HAN, normalize, simplified

#: A file with an entry on each line, or the entries themselves.
WordList = str | os.PathLike[str] | Iterable[str]

# The library's lists are broad. Without these words, a bad review would read like a good one.
_MEANINGFUL = {
    "zh": re.compile("^[不没无非未别莫勿否]|^好$"),
    "en": re.compile(
        r"n'?t$(?<![aeiu]nt)(?<!front)|^(ai|are|ca|have|were)nt$"
        r"|^(no|not|nor|never|none|neither|nobody|nothing|nowhere|cannot|without|hardly)$"
        r"|^(aren|couldn|didn|doesn|don|hasn|haven|isn|shouldn|wasn|weren|wouldn|t)$"
        r"|^(good|great|better|best)$"
    ),
}
# In "machine learning" the last word is no part of speech. After a Latin letter and a space, only
# jieba's tags for nouns, verbs and foreign words are taken for one.
_ENTRY = re.compile(
    r"(.+?)(?:\s+([0-9]+))?"
    rf"(?:(?:(?<=[0-9{HAN}])\s+|\s*\t\s*|\s+(?=(?:n|n[rstxz]|nrt|nrfg|v|vn|eng)$))([a-z]+))?"
)


def read_words(words: WordList) -> tuple[str, ...]:
    """The entries of a list, with blank ones left out. An empty name is an empty list."""
    if isinstance(words, str | os.PathLike):
        words = _read_lines(Path(words)) if words else ()
    return tuple(entry.strip() for entry in words if entry.strip())


def read_stopwords(words: WordList) -> tuple[str, ...]:
    """Like `read_words`, but `zh`, `en` and `zh,en` name the lists of the stopwords-iso project."""
    if not (isinstance(words, str) and set(words.split(",")) <= set(_MEANINGFUL)):
        return read_words(words)
    import stopwordsiso

    return tuple(
        word
        for language in words.split(",")
        for word in sorted(stopwordsiso.stopwords(language))
        if not _MEANINGFUL[language].search(word)
    )


def with_lists_read(options: Mapping[str, Any]) -> dict[str, Any]:
    """Text options with the contents of their word lists in place of the lists' names."""
    readers = {"stopwords": read_stopwords, "user_dict": read_words}
    return {
        name: readers[name](value) if name in readers else value for name, value in options.items()
    }


def dictionary_entries(lines: Iterable[str]) -> Iterator[tuple[str, int | None, str | None]]:
    """The word, frequency and part of speech on each line of a jieba user dictionary."""
    for entry in filter(None, map(_ENTRY.fullmatch, lines)):
        yield entry[1], int(entry[2]) if entry[2] else None, entry[3]


def as_terms(options: TextOptions, words: Iterable[str]) -> list[str]:
    """The terms that typed words stand for: spelt, and stemmed if the corpus was."""
    stem = stemmer(options)
    return [stem(" ".join(spelling(options, word).split())) for word in words]


def spelling(options: TextOptions, word: str) -> str:
    """A typed word, in the width, case and script that the corpus's terms have."""
    if options.tokenizer == "whitespace":
        return word
    word = normalize(word)
    word = word.replace("’", "'") if options.follows("compounds") else word
    word = word.replace("\ufe0f", "") if options.follows("emoji") else word
    return simplified(word) if options.follows("simplify") else word


def stemmer(options: TextOptions) -> Callable[[str], str]:
    if not options.stem:
        return str
    import Stemmer

    stem = Stemmer.Stemmer("english", 0).stemWord
    return lambda term: " ".join(map(stem, term.split(" ")))


def _read_lines(path: Path) -> list[str]:
    # Deferred, since most commands read no list.
    from sqlfs.text.charsets import read_text

    if not path.is_file():
        raise SourceError(f"There is no word list at {path}. Check the path.")
    return read_text(path).splitlines()
