"""The text options as `classify_text` follows them in SQL, which has no Python to call."""

import re
from typing import Any

from sqlfs.settings import TextOptions
from sqlfs.text.folding import HAN, normalize
from sqlfs.text.wordlists import dictionary_entries, spelling

#: What SQL finds by itself: a term of the corpus in Chinese, or a whole word in another script.
_PLAIN_ENTRY = re.compile(rf"[{HAN}]+|[^\W_{HAN}]+")


def sql_rules(options: TextOptions) -> dict[str, Any]:
    """The row of `internal.text_rules`."""
    words = (normalize(word) for word, _, _ in dictionary_entries(options.user_dict))
    beyond = {
        "--stem": options.stem,
        "--pos": options.pos,
        "--strip-html": options.strip_html,
        "--strip-pattern": options.strip_patterns,
        "mixed words in --user-dict": not all(map(_PLAIN_ENTRY.fullmatch, words)),
    }
    return {
        "tokenizer": options.tokenizer,
        "min_length": options.min_length,
        "han_only": options.han_only,
        "ngrams": options.ngrams,
        "stopwords": [spelling(options, word) for word in options.stopwords],
        "beyond_sql": " and ".join(name for name, used in beyond.items() if used) or None,
    }
