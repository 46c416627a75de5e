"""The options of `export`, apart from the work, so that the command line starts quickly."""

from dataclasses import dataclass

from sqlfs.options import COUNT, option
from sqlfs.terms.trend import Dating

#: The kinds of export, each with the options that it takes besides `format` and `force`.
_RANKING = ("metric", "top", "min_docs")
_TABLES = (*_RANKING, "relations", "with_text", "time_column", "period", "date_order", "skip_bad")
KINDS = {
    "snapshot": _TABLES,
    "parquet": _TABLES,
    "csv": (*_TABLES, "verbatim"),
    "xlsx": _RANKING,
    "lists": _RANKING,
    "libsvm": ("values", "top"),
    "wide": ("values", "top", "verbatim"),
    "superset": ("snapshot",),
    "model": ("min_docs",),
    "warehouse": (),
}
DEFAULT_RANKS = 100


@dataclass(frozen=True, kw_only=True)
class Export(Dating):
    format: str | None = option(None, "Without it, the ending decides.", choices=KINDS)
    metric: tuple[str, ...] = option((), "What to rank by.", metavar="A,B")
    top: int | None = option(
        None, f"Terms per ranking ({DEFAULT_RANKS}), or features per matrix (all).", within=COUNT
    )
    min_docs: int = option(1, "Leave out terms in fewer documents.", within=COUNT)
    relations: tuple[str, ...] = option((), "These, not the usual tables.", metavar="A,B")
    with_text: bool = option(False, "Include the documents' text and meta.")
    values: str = option("counts", "A matrix's cells.", choices=("counts", "vectors", "unit"))
    verbatim: bool = option(False, "CSV for a program, not a spreadsheet.")
    snapshot: str | None = option(None, "The snapshot that Superset is to read.", metavar="FILE")
    force: bool = option(False, "Replace files that sqlfs did not write.")

    @property
    def ranks(self) -> int:
        return self.top or DEFAULT_RANKS
