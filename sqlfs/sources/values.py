"""What a sample of a column's values shows about its role."""

import re
from collections.abc import Sequence
from statistics import fmean

from sqlfs.sources.headers import has_few_values, kinds
from sqlfs.text.folding import HAN

#: With fewer rows than this, a class column need not repeat any value.
FEW_ROWS = 20
#: With this many rows, a column in which hardly a value repeats holds no classes.
MANY_ROWS = 50

#: Two Chinese characters count as a word, and so does all of `card_not_working`.
_WORD = re.compile(f"[{HAN}]{{1,2}}|[^\\s{HAN}，。、！？；]+")


def has_words(values: Sequence[str]) -> bool:
    return any(char.isalpha() for value in values for char in value)


def are_unique(values: Sequence[str]) -> bool:
    """Whether there are many values, and hardly one repeats, as with ids."""
    return len(values) >= MANY_ROWS and len(set(values)) > 0.95 * len(values)


def could_be_classes(values: Sequence[str]) -> bool:
    """Whether values repeat, or are too few to and have no digits as ids and dates have."""
    if has_few_values(values):
        return True
    has_digits = any(char.isdigit() for value in values for char in value)
    return len(values) < FEW_ROWS and not (has_digits and len(set(values)) > 2)


def is_text_beside(text: Sequence[str], other: Sequence[str]) -> bool:
    """Whether the first of two columns is clearly the text, by its variety or by its length."""
    if not has_words(text) or not has_words(other):
        return has_words(text)
    variety, other_variety = len(kinds(text)), len(kinds(other))
    words, other_words = _mean_words(text), _mean_words(other)
    if has_few_values(other) and other_variety < variety:
        # In a few rows, it may be the texts that happen to repeat.
        return len(other) >= FEW_ROWS or other_words <= max(2 * words, 2)
    is_repetitive = has_few_values(text) and variety < other_variety
    return not is_repetitive and words >= 2 * other_words


def _mean_words(values: Sequence[str]) -> float:
    return fmean(len(_WORD.findall(value, 0, 200)) for value in values[:MANY_ROWS])
