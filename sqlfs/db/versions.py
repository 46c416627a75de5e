"""The versions of what decides terms. With another, a new text may be cut unlike the corpus."""

import unicodedata
from importlib.metadata import version

from sqlfs.db import stored
from sqlfs.db.engine import Engine
from sqlfs.settings import TextOptions


def current(text: TextOptions) -> dict[str, str]:
    libraries = {
        "rjieba": text.tokenizer == "auto",
        "jieba": text.tokenizer == "jieba",
        "OpenCC": text.follows("simplify"),
        "PyStemmer": text.stem,
    }
    unicode = {} if text.tokenizer == "whitespace" else {"Unicode": unicodedata.unidata_version}
    return unicode | {name: version(name) for name, used in libraries.items() if used}


def record(engine: Engine) -> None:
    engine.remember("versions", current(stored.text_options(engine)))


def note_changes(engine: Engine) -> None:
    recorded = engine.recall("versions") or {}
    changes = [
        f"{name} {recorded[name]} (now {now})"
        for name, now in current(stored.text_options(engine)).items()
        if recorded.get(name, now) != now
    ]
    if changes:
        engine.notes.append(
            f"The corpus was tokenised with {', '.join(changes)}, so new text may be cut "
            "differently. `sqlfs load --retokenize` mends that."
        )
