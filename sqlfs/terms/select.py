"""The `select` command: storing another feature set and model."""

from collections.abc import Mapping
from typing import Any

from sqlfs.db.engine import Engine
from sqlfs.errors import SqlfsError, UsageError
from sqlfs.model.build import build_model, store_model
from sqlfs.result import Result
from sqlfs.settings import Model, TextOptions
from sqlfs.text.wordlists import WordList, as_terms, read_stopwords, read_words


def select(
    engine: Engine,
    given: Mapping[str, Any],
    text: TextOptions,
    only: WordList | None = None,
    exclude: WordList | None = None,
) -> Result:
    """Replace the model. What is not given takes its default, whatever was stored before."""
    wanted = as_terms(text, read_words(only or ""))
    if only is not None and not wanted:
        raise UsageError("The list given to --from holds no terms.")
    # A list or a false discovery rate says how many terms to keep, unless --top does too.
    uncut: dict[str, Any] = {"top": None} if wanted or "fdr" in given else {}
    model = Model(**uncut | dict(given))
    unwanted = as_terms(text, read_stopwords(exclude or ""))
    engine.store("internal.term_lists", "commands/term_lists", wanted=wanted, unwanted=unwanted)
    build_model(engine, model)
    store_model(engine, model)

    features = engine.query("select rank, term, score from features order by rank")
    if not len(features):
        raise SqlfsError("No term passes those conditions, so the model stays as it was.")
    notes = [f"Selected {len(features):,} features by {model.metric}."]
    if missing := sorted(set(wanted) - set(unwanted) - set(features.column("term"))):
        notes.append(f"{len(missing):,} listed terms are not among them: {', '.join(missing[:5])}")
    return Result(features.columns, features.rows, notes)
