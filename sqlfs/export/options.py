"""The options of `report` and `export`, apart from the work, so that the CLI starts quickly."""

from dataclasses import dataclass

from sqlfs.settings import check_choice, check_count

#: The kinds of export, each with the options that it takes besides `format` and `force`.
_RANKING = ("metric", "top", "min_docs")
KINDS = {
    "snapshot": (*_RANKING, "relations", "with_text"),
    "parquet": (*_RANKING, "relations", "with_text"),
    "csv": (*_RANKING, "relations", "with_text", "verbatim"),
    "xlsx": _RANKING,
    "lists": _RANKING,
    "libsvm": ("values", "top"),
    "wide": ("values", "top", "verbatim"),
    "superset": ("snapshot",),
    "warehouse": (),
}
VALUES = ("counts", "vectors", "unit")
DEFAULT_RANKS = 100


@dataclass(frozen=True, kw_only=True)
class Report:
    title: str = "What tells the classes apart"
    top: int = 10
    min_docs: int = 1
    #: Whether the page quotes documents.
    passages: bool = True
    force: bool = False

    def __post_init__(self) -> None:
        check_count("top", self.top, most=50)
        check_count("min_docs", self.min_docs)


@dataclass(frozen=True, kw_only=True)
class Export:
    format: str | None = None
    metric: tuple[str, ...] = ()
    #: The length of a ranking, or the number of features in a matrix.
    top: int | None = None
    min_docs: int = 1
    relations: tuple[str, ...] = ()
    with_text: bool = False
    values: str = "counts"
    verbatim: bool = False
    #: The snapshot that a Superset bundle points at.
    snapshot: str | None = None
    force: bool = False

    def __post_init__(self) -> None:
        if self.format is not None:
            check_choice("format", self.format, KINDS)
        check_choice("values", self.values, VALUES)
        check_count("top", self.top)
        check_count("min_docs", self.min_docs)

    @property
    def ranks(self) -> int:
        return self.top or DEFAULT_RANKS
