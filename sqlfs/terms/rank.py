"""The `top` and `term` commands: which terms mark the classes, and what one term does."""

from dataclasses import dataclass

from sqlfs.db.engine import DuckDB, Engine
from sqlfs.errors import SqlfsError, UsageError
from sqlfs.model.build import WHOLE_CORPUS, check_classes, score
from sqlfs.result import Result
from sqlfs.settings import DIRECTIONS, TextOptions, check_choice, check_count
from sqlfs.text.wordlists import WordList, as_terms, read_stopwords


@dataclass(frozen=True, kw_only=True)
class Ranking:
    metric: str = "chi2"
    top: int = 10
    #: Show this class alone. (`class` itself is a Python keyword.)
    class_: str | None = None
    versus: str | None = None
    by: str | None = None
    direction: str = "for"
    min_docs: int = 1
    stopwords: WordList = ""

    def __post_init__(self) -> None:
        check_choice("direction", self.direction, DIRECTIONS)
        check_count("top", self.top)
        check_count("min_docs", self.min_docs)
        if self.versus is not None and self.class_ in (None, self.versus):
            raise UsageError("--versus needs --class, and another class than that.")


def top(engine: Engine, ranking: Ranking, text: TextOptions) -> Result:
    classes = [name for name in (ranking.class_, ranking.versus) if name is not None]
    check_classes(engine, classes)
    inputs = WHOLE_CORPUS
    if ranking.by is not None or ranking.versus is not None:
        inputs = _count_subset(engine, ranking.by, classes if ranking.versus is not None else None)
    hidden = as_terms(text, read_stopwords(ranking.stopwords))
    values = vars(ranking) | inputs | {"class": ranking.class_, "hidden": hidden}
    whole_term = score(engine, **values) != "class" and ranking.class_ is None
    engine.store("best", "commands/best_terms", **values)
    result = engine.read("commands/top", **values)
    result = Result(["value", "marks" if whole_term else "class", *result.columns[2:]], result.rows)
    return result if ranking.by is not None else result.without("value")


def term(db: DuckDB, word: str, text: TextOptions, passages: int, width: int) -> Result:
    check_count("passages", passages, least=0)
    check_count("width", width, most=500)
    for spelt in dict.fromkeys([*as_terms(text, [word]), word]):
        if db.value("select count(*) from terms where term = $term", term=spelt):
            return db.read("commands/term", term=spelt, per_class=passages, width=width)
    alike = ", ".join(db.read("commands/similar_terms", word=word.lower()).column("term"))
    raise SqlfsError(f"'{word}' is not a term of this corpus." + (alike and f" Try: {alike}."))


def _count_subset(engine: Engine, by: str | None, classes: list[str] | None) -> dict[str, str]:
    if by is not None:
        keys = engine.query("select distinct unnest(map_keys(meta)) as name from documents")
        check_choice("--by column", by, sorted(keys.column("name")))
    for name in "counts", "sizes":
        engine.store(f"subset_{name}", f"commands/subset_{name}", by=by, classes=classes)
    return {"counts": "subset_counts", "sizes": "subset_sizes"}
