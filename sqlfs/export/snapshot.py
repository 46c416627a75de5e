"""What a snapshot holds: plain tables, with their comments, in the attached database `snapshot`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlfs.db import stored
from sqlfs.db.duck import DuckDB, failing_as, quoted
from sqlfs.db.storage import STORAGE_VERSION
from sqlfs.export.options import Export
from sqlfs.export.rankings import store_ranks
from sqlfs.options import check_choice
from sqlfs.terms.trend import store_periods

#: The tables that every snapshot has, and that are no copies.
OWN_TABLES = ("top_terms", "heat_map", "snapshot_info", "top_phrases", "trends")
HEAT_MAP = {"classes": 40, "terms": 40}


@contextmanager
def attached(db: DuckDB, path: Path | None, block_size: int = 262_144) -> Iterator[None]:
    """A new database named `snapshot`, in a file or in memory."""
    with failing_as("Making the export"):
        db.connection.execute(
            f"attach $1 as snapshot (type duckdb, read_write, block_size {block_size}, "
            f"storage_version '{STORAGE_VERSION}')",
            [str(path or ":memory:")],
        )
    try:
        yield
    finally:
        db.use("warehouse")
        db.query("detach snapshot")


def fill(db: DuckDB, options: Export) -> list[str]:
    """Make the tables, and give the names of those that were asked for."""
    public = dict(db.read("export/public_columns").rows)
    comments = db.read("export/comments", database="warehouse")
    names = list(dict.fromkeys(options.relations)) or [*OWN_TABLES, *public]
    for name in names:
        check_choice("relation", name, sorted({*comments.column("relation"), *OWN_TABLES}))
    _rank(db, options)
    _analyse(db, options, "top_phrases" in names)
    copied = [name for name in names if name not in OWN_TABLES]
    for name in copied:
        columns = None if options.with_text else public.get(name)
        source = f"warehouse.main.{quoted(name)}"
        db.store(f"snapshot.{quoted(name)}", "export/relation", relation=source, columns=columns)
    kept = {row[:2] for row in db.read("export/comments", database="snapshot").rows}
    for relation, column, _, comment in comments.rows:
        if comment and relation in copied and (relation, column) in kept:
            db.comment(f"snapshot.main.{quoted(relation)}", column, comment)
    return names


def _rank(db: DuckDB, options: Export) -> None:
    metrics = list(options.metric) or db.read("export/default_metrics").column("metric")
    floors = dict.fromkeys(["chi2", *metrics], options.min_docs)
    store_ranks(db, floors, options.ranks, by_class=False)
    db.store("heat_cells", "export/heat_map", **HEAT_MAP)
    db.run("export/snapshot", **vars(options) | {"metrics": metrics, "top": options.ranks})


def _analyse(db: DuckDB, options: Export, with_phrases: bool) -> None:
    """Phrases and trends. Their tables are there, but empty, where they are not to be had."""
    values = {"top": options.ranks, "min_docs": options.min_docs}
    has_order = stored.text_options(db).tokenizer != "chars"
    db.run("export/phrases", **values, wanted=with_phrases and has_order)
    if options.time_column is None:
        db.query("create or replace temp table periods (doc integer, start date)")
    else:
        store_periods(db, options)
    db.run("export/trends", **values)


def drop_log(path: Path) -> None:
    """The old file's write-ahead log would make the new file unopenable."""
    Path(f"{path.resolve()}.wal").unlink(missing_ok=True)
