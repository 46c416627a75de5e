"""Selecting the features: by a metric, and within the analyst's lists."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlfs.db.engine import Engine
from sqlfs.errors import UsageError
from sqlfs.options import Options, option
from sqlfs.settings import Model, TextOptions
from sqlfs.terms.score import WHOLE_CORPUS, score
from sqlfs.text.wordlists import WordList, as_terms, read_stopwords, read_words


@dataclass(frozen=True, kw_only=True)
class TermLists(Options):
    only: WordList | None = option(None, "Choose among these terms.", "--from", metavar="FILE")
    exclude: WordList | None = option(None, "Never choose these terms.", metavar="FILE")

    def read(self) -> tuple[Sequence[str], Sequence[str]]:
        """The words that are wanted, and those that are not."""
        wanted = read_words(self.only or "")
        if self.only is not None and not wanted:
            raise UsageError("The list given to --from holds no terms.")
        return wanted, read_stopwords(self.exclude or "")


def stored_lists(engine: Engine) -> tuple[Sequence[str], Sequence[str]]:
    """The words that are wanted, and those that are not, as they were typed."""
    rows = engine.query("select coalesce(word, term), excluded from internal.term_lists").rows
    return [word for word, out in rows if not out], [word for word, out in rows if out]


def store_lists(
    engine: Engine, wanted: Sequence[str], unwanted: Sequence[str], options: TextOptions
) -> None:
    """Keep the lists, with the terms that their words give under some text options."""
    engine.query("delete from internal.term_lists")
    for words, excluded in (wanted, False), (unwanted, True):
        if words := sorted(set(words)):
            terms = as_terms(options, words)
            pairs = [list(pair) for pair in zip(terms, words, strict=True)]
            engine.append(
                "internal.term_lists", "select/listed_terms", pairs=pairs, excluded=excluded
            )


def select_features(engine: Engine, model: Model, **inputs: str) -> None:
    """Fill `features`: by the whole corpus, or by other `inputs`."""
    values = vars(model) | WHOLE_CORPUS | inputs
    score(engine, **values)
    listed = len(engine.query("select 1 from internal.term_lists where not excluded limit 1")) > 0
    engine.run_stages("features", **values, listed=listed, scores="scores")
