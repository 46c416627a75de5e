"""The options that a warehouse remembers: how it reads, tokenises and classifies."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, Self, TypedDict

from sqlfs.errors import UsageError
from sqlfs.options import COUNT, SHARE, Options, option

TOKENIZERS = ("auto", "jieba", "whitespace", "chars")
POLICIES = ("global", "equal", "proportional", "round-robin")
DIRECTIONS = ("for", "against", "both")
WEIGHTINGS = ("concentration", "supervised", "tfidf", "tfidf-term")
VOTES = ("cubed", "balanced", "similarity", "majority")
METHODS = ("knn", "bayes", "blend", "linear")
#: The options that choose among the terms, and those that only the neighbours have a use for.
SELECTING = {"metric", "top", "policy", "direction", "min_docs", "fdr"}
KNN_ONLY = {"k", "vote", "exact", "weighting", "doc_terms"}
#: The text options that say what a word is.
WORD_RULES = ("emoji", "simplify", "compounds", "entities", "links", "script_pairs")
METRICS_HELP = "ig, chi2, mi, df, or any other in the table `metrics`."


@dataclass(frozen=True, kw_only=True)
class Layout(Options):
    """Where the documents are in a source. Whatever is left unset is worked out."""

    text_columns: tuple[str, ...] = option(
        (), "The text, by name or position. Repeat to join.", "--text-column"
    )
    class_column: tuple[str, ...] = option(
        (), "The class, by name or position. Repeat for 0/1 columns, or a label from each."
    )
    id_column: str | None = option(None, "The column that names each document.")
    header: bool | None = option(None, "Whether a table has a header row.", "--header/--no-header")
    delimiter: str | None = option(None, "What separates a table's cells.")
    sheet: str | None = option(None, "The sheet of a workbook.")
    encoding: str | None = option(None, "The files' encoding, such as gb18030.")
    query: str | None = option(None, "What to read from a DuckDB file.", metavar="SQL")
    keep_spellings: bool | None = option(
        None, "Keep Yes and yes, or 1 and 1.0, apart as classes.", "--keep-spellings"
    )
    label_separator: tuple[str, ...] = option(
        (), "What stands between the labels of one cell. Repeats.", metavar="TEXT"
    )
    whole_labels: bool | None = option(
        None, "Take a cell for one class, even if it looks like several.", "--whole-labels"
    )
    multi_label: bool | None = option(
        None, "Join rows or files that share an id or a text, with all labels.", "--multi-label"
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.whole_labels and self.label_separator:
            raise UsageError("Give --label-separator or --whole-labels, not both.")

    def under(self, given: Layout) -> Layout:
        """This layout, with what another one sets in its place."""
        changes = {
            each.name: getattr(given, each.name)
            for each in fields(Layout)
            if getattr(given, each.name) != each.default
        }
        if given.whole_labels or given.label_separator:
            changes = {"whole_labels": None, "label_separator": ()} | changes
        return replace(self, **changes)


@dataclass(frozen=True, kw_only=True)
class Reading(Layout):
    """A layout, and which of its documents to take this time."""

    classes: tuple[str, ...] = option((), "Take only these classes.", metavar="A,B")
    where: tuple[tuple[str, str], ...] = option(
        (), "Take only rows with this value.", metavar="COLUMN=VALUE"
    )
    skip_bad: bool = option(False, "Go on past unreadable rows and files.")


class ReadingKeywords(TypedDict, total=False):
    """`Reading` as the keywords of every method that takes a source."""

    text_columns: str | Iterable[str]
    class_column: str | Iterable[str]
    id_column: str
    header: bool
    delimiter: str
    sheet: str
    encoding: str
    query: str
    keep_spellings: bool
    label_separator: str | Iterable[str]
    whole_labels: bool
    multi_label: bool
    classes: Iterable[str]
    where: Mapping[str, str]
    skip_bad: bool


@dataclass(frozen=True, kw_only=True)
class TextOptions(Options):
    """How text becomes terms. Word lists are held whole, so they outlive their files."""

    tokenizer: str = option("auto", "How text is cut.", choices=TOKENIZERS)
    min_length: int = option(1, "Drop words with fewer characters.", within=COUNT)
    han_only: bool = option(
        False, "Keep only words that start with a Chinese character.", "--han-only/--no-han-only"
    )
    ngrams: int = option(1, "Add runs of 2 to N words.", within=(1, 10), metavar="N")
    stem: bool = option(False, "Cut English words to their stems.", "--stem/--no-stem")
    strip_html: bool = option(
        False, "Drop tags, scripts and styles.", "--strip-html/--no-strip-html"
    )
    strip_patterns: tuple[str, ...] = option(
        (), "Drop what this matches. Repeats.", "--strip-pattern", metavar="REGEX"
    )
    pos: tuple[str, ...] = option((), "Keep only these parts of speech.", metavar="A,B")
    stopwords: tuple[str, ...] = option(
        (), "Words to drop: a file, zh, en or zh,en.", metavar="LIST"
    )
    user_dict: tuple[str, ...] = option((), "A dictionary in jieba's format.", metavar="FILE")
    strip_boilerplate: bool = option(
        False,
        "Learn the passages that documents repeat, and drop them.",
        "--strip-boilerplate/--no-strip-boilerplate",
    )
    emoji: bool = option(True, "Take emoji for terms.", "--emoji/--no-emoji")
    simplify: bool = option(
        True, "Count traditional Chinese as simplified.", "--simplify/--no-simplify"
    )
    compounds: bool = option(
        True, "Keep A股, don't, C++ and COVID-19 whole.", "--compounds/--no-compounds"
    )
    entities: bool = option(True, "Read HTML's entities.", "--entities/--no-entities")
    links: bool = option(True, "Keep a URL or an e-mail address whole.", "--links/--no-links")
    script_pairs: bool = option(
        True, "Cut kana and Thai into pairs of characters.", "--script-pairs/--no-script-pairs"
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.tokenizer not in ("auto", "jieba") and (self.pos or self.user_dict):
            raise UsageError("--pos and --user-dict need --tokenizer auto or jieba.")
        if self.tokenizer == "chars" and self.ngrams > 1:
            raise UsageError("--tokenizer chars makes its own n-grams. Leave out --ngrams.")

    def follows(self, rule: str) -> bool:
        """Whether one of the `WORD_RULES` applies. Two tokenizers leave such things to others."""
        return self.tokenizer in ("auto", "chars") and getattr(self, rule)

    def summary(self) -> dict[str, object]:
        """The options, with the length of each word list in place of its words."""
        return vars(self) | {"stopwords": len(self.stopwords), "user_dict": len(self.user_dict)}


@dataclass(frozen=True, kw_only=True)
class Rule(Options):
    """How a model classifies. A single command can change this with no rebuilding."""

    k: int = option(20, "How many neighbours vote.", "-k", within=(1, 100_000))
    vote: str | None = option(None, "What a neighbour's vote weighs.", choices=VOTES)
    method: str = option("linear", "The classifier.", choices=METHODS)


@dataclass(frozen=True, kw_only=True)
class Model(Rule):
    """How features are chosen and weighted, and how they classify: the `settings` table."""

    metric: str = option("ig", METRICS_HELP)
    top: int | None = option(20_000, "How many features.", within=COUNT)
    policy: str = option("global", "How the classes share them.", choices=POLICIES)
    direction: str = option("for", "Terms that mark a class, or avoid it.", choices=DIRECTIONS)
    min_docs: int = option(1, "Ignore terms in fewer documents.", within=COUNT)
    fdr: float | None = option(None, "Keep terms up to this false discovery rate.", within=SHARE)
    weighting: str = option("concentration", "What a term weighs.", choices=WEIGHTINGS)
    doc_terms: int | None = option(32, "Terms kept per document.", within=COUNT)
    exact: bool = option(False, "Keep every term, and compare every document.")
    #: Whether `linear` sees every term and the pieces of words, and not just the features.
    pieces: bool | None = True

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.exact:
            object.__setattr__(self, "doc_terms", None)
        object.__setattr__(self, "vote", self.vote or self.usual_vote)

    @property
    def usual_vote(self) -> str:
        """The softer weighting brings more documents near, so the nearest must count for more."""
        return "cubed" if self.weighting == "concentration" else "balanced"

    def under(self, given: Mapping[str, Any]) -> Self:
        """This model with other options. One that only KNN has asks for KNN."""
        asks_for_knn = self.method != "blend" and any(given.get(name) for name in KNN_ONLY)
        implied: dict[str, Any] = {"method": "knn"} if asks_for_knn else {}
        if "weighting" in given:
            implied["vote"] = None
        return replace(self, **{**implied, **given})
