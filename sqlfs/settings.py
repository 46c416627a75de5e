"""What a warehouse remembers about tokenising and modelling, and how options become settings."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, fields
from typing import Any, TypeVar

from sqlfs.errors import UsageError

TOKENIZERS = ("auto", "jieba", "whitespace", "chars")
POLICIES = ("global", "equal", "proportional", "round-robin")
DIRECTIONS = ("for", "against", "both")
WEIGHTINGS = ("supervised", "tfidf", "tfidf-term")
VOTES = ("balanced", "similarity", "majority")
METHODS = ("knn", "bayes", "blend", "linear")

#: The largest count that the SQL's integer columns are sure to hold, also when scaled up.
MAX_COUNT = 50_000_000

Settings = TypeVar("Settings")


@dataclass(frozen=True, kw_only=True)
class Layout:
    """Where the documents are in a source. Whatever is left unset is worked out."""

    text_columns: tuple[str, ...] = ()
    class_column: str | None = None
    id_column: str | None = None
    header: bool | None = None
    delimiter: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    query: str | None = None
    keep_spellings: bool | None = None


@dataclass(frozen=True, kw_only=True)
class Reading(Layout):
    """A layout, and which of its documents to take this time."""

    classes: tuple[str, ...] = ()
    where: tuple[tuple[str, str], ...] = ()
    skip_bad: bool = False


@dataclass(frozen=True, kw_only=True)
class TextOptions:
    """How text becomes terms. Word lists are held whole, so they outlive their files."""

    tokenizer: str = "auto"
    min_length: int = 1
    han_only: bool = False
    ngrams: int = 1
    stem: bool = False
    strip_html: bool = False
    strip_patterns: tuple[str, ...] = ()
    pos: tuple[str, ...] = ()
    stopwords: tuple[str, ...] = ()
    #: Lines in jieba's format: a word, then optionally its frequency and its part of speech.
    user_dict: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        check_choice("tokenizer", self.tokenizer, TOKENIZERS)
        check_count("min_length", self.min_length)
        check_count("ngrams", self.ngrams, most=10)
        if self.tokenizer not in ("auto", "jieba") and (self.pos or self.user_dict):
            raise UsageError("--pos and --user-dict need --tokenizer auto or jieba.")
        if self.tokenizer == "chars" and self.ngrams > 1:
            raise UsageError("--tokenizer chars makes its own n-grams. Leave out --ngrams.")


@dataclass(frozen=True, kw_only=True)
class Rule:
    """How a model classifies. A single command can change this with no rebuilding."""

    k: int = 20
    vote: str = "balanced"
    method: str = "knn"


@dataclass(frozen=True, kw_only=True)
class Model(Rule):
    """How features are chosen and weighted, and how they classify: the `settings` table."""

    metric: str = "ig"
    top: int | None = 20_000
    policy: str = "global"
    direction: str = "for"
    min_docs: int = 1
    fdr: float | None = None
    weighting: str = "supervised"
    doc_terms: int | None = 32
    exact: bool = False

    def __post_init__(self) -> None:
        check_choice("policy", self.policy, POLICIES)
        check_choice("direction", self.direction, DIRECTIONS)
        check_choice("weighting", self.weighting, WEIGHTINGS)
        check_choice("vote", self.vote, VOTES)
        check_choice("method", self.method, METHODS)
        for name in "top", "min_docs", "doc_terms":
            check_count(name, getattr(self, name))
        check_count("k", self.k, most=100_000)
        check_share("fdr", self.fdr)
        if self.exact:
            object.__setattr__(self, "doc_terms", None)


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    """Refuse a value that is not one of the choices, and list the first of them."""
    if value not in choices:
        listed = ", ".join(list(choices)[:30]) + (", ..." if len(choices) > 30 else "")
        raise UsageError(f"Unknown {name} '{value}'. Choose from: {listed or '(none)'}.")


def check_count(name: str, value: int | None, least: int = 1, most: int = MAX_COUNT) -> None:
    if value is not None and not least <= value <= most:
        raise UsageError(f"{_flag(name)} must be from {least} to {most:,}, not {value}.")


def check_share(name: str, value: float | None) -> None:
    if value is not None and not 0 <= value <= 1:
        raise UsageError(f"{_flag(name)} must be from 0 to 1, not {value}.")


def _flag(name: str) -> str:
    return "-k" if name == "k" else "--" + name.replace("_", "-")


def sort_options(options: Mapping[str, Any], *kinds: Any) -> list[dict[str, Any]]:
    """Deal keyword options out to the dataclasses that have them. None means not given."""
    names = [[field.name for field in fields(kind)] for kind in kinds]
    for name in options:
        check_choice("option", name, [name for group in names for name in group])
    return [
        {name: options[name] for name in group if options.get(name) is not None} for group in names
    ]


def build(kind: type[Settings], values: Mapping[str, Any]) -> Settings:
    """A settings object from loose values: a tuple field also takes a list or a single item."""
    return kind(
        **{
            name: as_tuple(value) if isinstance(getattr(kind, name), tuple) else value
            for name, value in values.items()
        }
    )


def as_tuple(value: Any) -> tuple[Any, ...]:
    if isinstance(value, Mapping):
        return tuple(value.items())
    if isinstance(value, Iterable) and not isinstance(value, str):
        return tuple(value)
    return (value,)
