"""The `top` and `term` commands: which terms mark the classes, and what one term does."""

from dataclasses import dataclass, replace

from sqlfs.db import stored
from sqlfs.db.duck import DuckDB, refusing
from sqlfs.db.engine import Engine
from sqlfs.errors import SqlfsError, UsageError
from sqlfs.options import COUNT, MAX_COUNT, Options, option
from sqlfs.result import Result
from sqlfs.settings import DIRECTIONS, METRICS_HELP
from sqlfs.terms.classes import find_class, find_column
from sqlfs.terms.score import WHOLE_CORPUS, score
from sqlfs.terms.trend import Dating, series
from sqlfs.text.folding import terms_in
from sqlfs.text.tokenizer import tokenizer
from sqlfs.text.wordlists import WordList, as_terms, read_stopwords


@dataclass(frozen=True, kw_only=True)
class Ranking(Options):
    metric: str = option("chi2", METRICS_HELP)
    top: int = option(10, "How many terms.", within=COUNT)
    class_: str | None = option(None, "Show this class alone.", "--class")
    versus: str | None = option(None, "Compare --class with this class alone.")
    by: str | None = option(None, "Rank within each value of a column.", metavar="COLUMN")
    direction: str = option("for", "Terms that mark a class, or avoid it.", choices=DIRECTIONS)
    min_docs: int = option(1, "Ignore terms in fewer documents.", within=COUNT)
    stopwords: WordList = option("", "Hide words: a file, zh or en.", metavar="LIST")
    phrases: bool = option(False, "Rank runs of words that belong together.")


@dataclass(frozen=True, kw_only=True)
class Context(Options):
    passages: int = option(2, "Passages for each class.", within=(0, MAX_COUNT))
    width: int = option(20, "Characters on each side.", within=(1, 500))


def top(engine: Engine, ranking: Ranking) -> Result:
    one, other = (
        None if name is None else find_class(engine, name)
        for name in (ranking.class_, ranking.versus)
    )
    if other is not None and one in (None, other):
        raise UsageError("--versus needs --class, and another class than that.")
    inputs = WHOLE_CORPUS
    if ranking.by is not None or other is not None or ranking.phrases:
        inputs = _count_subset(engine, ranking, None if other is None else [one, other])
    hidden = as_terms(stored.text_options(engine), read_stopwords(ranking.stopwords))
    values = vars(ranking) | inputs | {"class": one, "hidden": hidden}
    by_class = score(engine, **values) == "class" or one or ranking.direction == "against"
    if ranking.phrases:
        depth = engine.value("select internal.phrase_depth($top)", top=ranking.top)
        engine.store("best", "top/best", **values | {"top": depth})
        engine.store("best", "top/uncovered", top=ranking.top)
    else:
        engine.store("best", "top/best", **values)
    result = engine.read("top/counted", **values)
    result = Result(["value", "class" if by_class else "marks", *result.columns[2:]], result.rows)
    return result if ranking.by is not None else result.without("value")


def term(db: DuckDB, word: str, context: Context, dating: Dating) -> Result:
    """A term or, failing that, a phrase: in each class, or with a time column in each period."""
    options = stored.text_options(db)
    spellings = [*as_terms(options, [word]), word]
    known = db.query("select term from terms where term in $terms", terms=spellings).column("term")
    spelt = next((each for each in spellings if each in known), None)
    if spelt is not None:
        result = db.read("term/by_class", term=spelt, **vars(context))
    else:
        words = terms_in(*tokenizer(replace(options, ngrams=1, stopwords=()))([word]))
        spelt = spellings[0] if options.tokenizer == "chars" else " ".join(words)
        result = db.read("term/phrase_by_class", term=spelt, **vars(context))
        db.notes.append(f"'{word}' is not one term, so it is counted as a phrase.")
    if not len(result):
        alike = ", ".join(db.read("term/suggestions", word=spellings[0]).column("term"))
        message = f"'{word}' is not a term of this corpus, and no document has it as a phrase."
        raise SqlfsError(message + (alike and f" Try: {alike}."))
    return result if dating == Dating() else series(db, spelt, dating)


def _count_subset(engine: Engine, ranking: Ranking, classes: object) -> dict[str, str]:
    by = ranking.by and find_column(engine, ranking.by, "--by column")
    engine.store("subset_sizes", "top/subset_sizes", by=by, classes=classes)
    file = "top/phrase_counts" if ranking.phrases else "top/subset_counts"
    with refusing():
        engine.store("subset_counts", file, by=by, classes=classes)
    if by and not engine.value("select bool_or(docs < all_docs) from subset_sizes"):
        engine.query(
            "create or replace temp table subset_counts as select * from subset_counts limit 0"
        )
        engine.notes.append(
            f"No value of {by!r} has documents of more than one class, so there is nothing to tell "
            "apart. --by needs values that repeat; for dates, see `sqlfs trend`."
        )
    return {"counts": "subset_counts", "sizes": "subset_sizes"}
