"""Which spellings of a label are one class."""

import re
from unicodedata import normalize

_WHOLE_NUMBER = re.compile(r"(-?\d+)\.0+")


def class_key(label: str) -> str:
    """A label without regard to case or width, and with 1.0 as 1. 01, 1.1 and 1.10 all differ."""
    key = " ".join(normalize("NFKC", label).casefold().split())
    return whole[1] if (whole := _WHOLE_NUMBER.fullmatch(key)) else key
