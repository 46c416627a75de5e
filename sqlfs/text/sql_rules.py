"""The text options as `classify_text` follows them in SQL, which has no Python to call."""

import re
from functools import cache
from html.entities import name2codepoint
from typing import Any

from sqlfs.settings import TextOptions
from sqlfs.text import wholes
from sqlfs.text.entities import ENTITY
from sqlfs.text.folding import HAN, simplified
from sqlfs.text.segmenters import UNSPACED
from sqlfs.text.wordlists import dictionary_entries, spelling

#: What SQL finds by itself: a term of the corpus in Chinese, or a whole word in another script.
_PLAIN_ENTRY = rf"[{HAN}]+|[^\W_{HAN}]+"
#: A pattern, and a character, that no text has.
_NOTHING, _NO_CHARACTER = r"([^\s\S])", "\uffff"


def sql_rules(options: TextOptions) -> dict[str, Any]:
    """The row of `internal.text_rules`."""
    words = (spelling(options, word) for word, _, _ in dictionary_entries(options.user_dict))
    beyond = {
        "--stem": options.stem,
        "--pos": options.pos,
        "--strip-html": options.strip_html,
        "--strip-pattern": options.strip_patterns,
        "mixed words in --user-dict": not all(re.fullmatch(_PLAIN_ENTRY, word) for word in words),
    }
    return {
        "tokenizer": options.tokenizer,
        "min_length": options.min_length,
        "han_only": options.han_only,
        "ngrams": options.ngrams,
        "stopwords": [spelling(options, word) for word in options.stopwords],
        "beyond_sql": " and ".join(name for name, used in beyond.items() if used) or None,
    }


def sql_constants(options: TextOptions) -> dict[str, str]:
    """The rules for words, each to be a macro. DuckDB compiles any other pattern for every row."""
    words, anywhere = wholes.patterns(options)
    traditional, simple = _characters() if options.follows("simplify") else ("", "")
    named = name2codepoint | {"apos": ord("'")}
    return {
        "whole_pattern": "|".join([*words, *anywhere]) or _NOTHING,
        "entity_pattern": ENTITY if options.follows("entities") else _NOTHING,
        "entity_table": "".join(f"&{name};{chr(code)}" for name, code in named.items()),
        "unspaced": UNSPACED if options.follows("script_pairs") else _NO_CHARACTER,
        "traditional": traditional or _NO_CHARACTER,
        "simple": simple,
    }


@cache
def _characters() -> tuple[str, str]:
    """Each traditional character, and what it becomes by itself."""
    characters = list(map(chr, range(0x3400, 0xA000)))
    pairs = zip(characters, simplified("\n".join(characters)).split("\n"), strict=True)
    traditional, simple = zip(*(pair for pair in pairs if pair[0] != pair[1]), strict=True)
    return "".join(traditional), "".join(simple)
