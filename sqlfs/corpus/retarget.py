"""Making a stored column the class, and the former class a column."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sqlfs.corpus import labels, load, stage
from sqlfs.db import schema, stored
from sqlfs.db.duck import DuckDB
from sqlfs.db.engine import STAGED
from sqlfs.errors import SqlfsError, UsageError
from sqlfs.options import check_choice
from sqlfs.settings import Layout, Reading
from sqlfs.sources.class_columns import row_labels
from sqlfs.sources.headers import fold
from sqlfs.sources.intake import Intake, listing
from sqlfs.sources.records import Document
from sqlfs.terms import boilerplate

#: The options that say how a class column is read. The others need a source.
LABEL_OPTIONS = ("class_column", "label_separator", "whole_labels", "multi_label", "keep_spellings")


def retarget(db: DuckDB, reading: Reading) -> load.Change:
    """Documents keep their counts. One with no value in the column is set aside."""
    given = {name: getattr(reading, name) for name in LABEL_OPTIONS}
    if reading != Reading(**given):
        raise UsageError("With no source, --class-column takes only the options for labels.")
    former, columns = _choose(db, reading.class_column)
    layout = replace(stored.layout(db), **given)
    layout = replace(layout, class_column=tuple(columns))
    db.store("memory.columns", "retarget/columns", former=former)
    boilerplate.recall(db)
    stage.stage_stored(db, "retarget/set_aside_texts", text := stored.text_options(db))
    stage.stage(db, _labelled(db, layout), text)
    db.is_multi_label = bool(layout.multi_label)
    labels.settle(db, replace(layout, multi_label=None), {})
    unstaged = f"from memory.columns anti join {STAGED} using (doc)"
    if db.value(f"select bool_or(is_counts) {unstaged}"):
        raise SqlfsError(f"Documents that came as counts have no {listing(columns)}. Remove them.")
    with db.transaction():
        schema.install(db)
        db.remember("layout", vars(layout))
        db.remember("class_name", columns[0] if len(columns) == 1 else None)
        db.remember("renamed", None)
        db.run("retarget/switch", columns=columns)
        db.run("labels/assign", assigned="assigned")
        db.run("labels/name_class")
        db.run("load/recount")
        db.run("remove/orphans")
        size = load.rebuild(db, "Nothing was changed.")
    kept = "" if former in columns else f" The former one is the column {former!r}."
    db.notes.append(f"The class is now {listing(columns)}.{kept}")
    if waiting := db.value("select count(*) from internal.set_aside"):
        db.notes.append(f"{waiting:,} documents have none, and are set aside until they have one.")
    return load.Change(**size)


def _choose(db: DuckDB, wanted: Sequence[str]) -> tuple[str, list[str]]:
    """The name for the present class as a column, and the columns that are meant."""
    sql = "from (select meta from documents union all select meta from internal.set_aside)"
    names = db.query(f"select distinct unnest(map_keys(meta)) as name {sql}").column("name")
    former = db.recall("class_name") or "class"
    while former in names:
        former = f"former_{former}"
    names = sorted([*names, former])
    by_fold = {fold(name): name for name in names}
    columns = [name if name in names else by_fold.get(fold(name), name) for name in wanted]
    for column in columns:
        check_choice("--class-column", column, names)
    return former, columns


def _labelled(db: DuckDB, layout: Layout) -> Iterator[tuple[int, Document]]:
    """The documents that have a value in the class columns, without their texts."""
    rows = db.read("retarget/cells", columns=list(layout.class_column)).rows
    values = [list(filter(None, each)) for each in zip(*(row[2] for row in rows), strict=True)]
    intake = Intake(Reading(), layout, labelled=True, keep_cells=False)
    label_in = row_labels(dict(enumerate(layout.class_column)), values, intake)
    for doc, name, cells in rows:
        if (label := label_in(cells)) is not None:
            yield doc, Document(name, label, None)
