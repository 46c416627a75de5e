"""The `top` and `term` commands: which terms mark the classes, and what one term does."""

from dataclasses import dataclass

from sqlfs.db import stored
from sqlfs.db.engine import Engine
from sqlfs.errors import SqlfsError, UsageError
from sqlfs.options import COUNT, MAX_COUNT, Options, check_choice, option
from sqlfs.result import Result
from sqlfs.settings import DIRECTIONS, METRICS_HELP
from sqlfs.terms.classes import find_class
from sqlfs.terms.score import WHOLE_CORPUS, score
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
    if ranking.by is not None or other is not None:
        inputs = _count_subset(engine, ranking.by, None if other is None else [one, other])
    hidden = as_terms(stored.text_options(engine), read_stopwords(ranking.stopwords))
    values = vars(ranking) | inputs | {"class": one, "hidden": hidden}
    by_class = score(engine, **values) == "class" or one or ranking.direction == "against"
    engine.store("best", "top/best", **values)
    result = engine.read("top/counted", **values)
    result = Result(["value", "class" if by_class else "marks", *result.columns[2:]], result.rows)
    return result if ranking.by is not None else result.without("value")


def term(engine: Engine, word: str, context: Context) -> Result:
    for spelt in dict.fromkeys([*as_terms(stored.text_options(engine), [word]), word]):
        if engine.value("select count(*) from terms where term = $term", term=spelt):
            return engine.read("term/by_class", term=spelt, **vars(context))
    alike = ", ".join(engine.read("term/suggestions", word=word.lower()).column("term"))
    raise SqlfsError(f"'{word}' is not a term of this corpus." + (alike and f" Try: {alike}."))


def _count_subset(engine: Engine, by: str | None, classes: object) -> dict[str, str]:
    if by is not None:
        keys = engine.query("select distinct unnest(map_keys(meta)) as name from documents")
        check_choice("--by column", by, sorted(keys.column("name")))
    for name in "counts", "sizes":
        engine.store(f"subset_{name}", f"top/subset_{name}", by=by, classes=classes)
    return {"counts": "subset_counts", "sizes": "subset_sizes"}
