"""Changing the corpus: loading, appending, tokenising again and removing."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields
from typing import Any

from sqlfs.corpus.stage import Progress, stage
from sqlfs.db import schema
from sqlfs.db.engine import DuckDB
from sqlfs.db.storage import recall, remember
from sqlfs.errors import SourceError, SqlfsError, UsageError
from sqlfs.model.build import check_classes, stored_model
from sqlfs.result import Result
from sqlfs.settings import Layout, Model, Reading, TextOptions, build, check_count
from sqlfs.sources.records import Document, Skip
from sqlfs.text.wordlists import with_lists_read


@dataclass(frozen=True, kw_only=True)
class Intake:
    """What a load does about the documents already there, and which new ones it lets in."""

    append: bool = False
    replace: bool = False
    dedupe: bool = False
    min_class_docs: int = 1

    def __post_init__(self) -> None:
        check_count("min_class_docs", self.min_class_docs)
        if self.append and self.replace:
            raise UsageError("Give --append or --replace, not both.")


@dataclass(frozen=True, kw_only=True)
class Change:
    """The size of the corpus after a command, and what the command did to it."""

    documents: int
    classes: int
    terms: int
    features: int
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    removed: int = 0
    #: What was left out, by reason and class. The table `skipped` has each document.
    skipped: Result = field(default_factory=lambda: Result([], []))
    notes: Sequence[str] = ()


def stored_text_options(db: DuckDB) -> TextOptions:
    return build(TextOptions, recall(db, "text") or {})


def stored_layout(db: DuckDB) -> Layout:
    return build(Layout, recall(db, "layout") or {})


def load(
    db: DuckDB,
    sources: Sequence[Any],
    reading: Reading,
    text: Mapping[str, Any],
    intake: Intake,
    progress: Progress,
) -> Change:
    """Load sources. `text` holds the text options given; an append keeps the others."""
    from sqlfs.sources.reader import Reader

    exists = recall(db, "format_version") is not None
    if exists and not (intake.append or intake.replace):
        raise SqlfsError(
            "The warehouse already holds documents. "
            "Use --append to add to them, or --replace to start again."
        )
    appending = exists and intake.append
    layout = stored_layout(db) if appending else Layout()
    former = stored_text_options(db) if appending else TextOptions()
    options = _changed(former, text)
    reader = Reader(sources, reading, remembered=layout)
    recounting = appending and options != former
    if recounting:
        recount(db, "load/stored_texts", options, progress)
    stage(db, enumerate(reader), options, progress)

    progress("Storing")
    with db.transaction():
        model = stored_model(db) if appending else Model()
        if not appending:
            db.run("load/clear")
        schema.install(db)
        remember(db, "text", asdict(options))
        remember(db, "layout", asdict(layout) | given_layout(reading))
        if recounting:
            db.run("load/recount")
        tally = _admit(db, reader.skipped, intake)
        progress("Building the model")
        schema.derive(db, model, "Check the class column, or that each class has a folder.")
    skipped = db.read("load/skipped_summary")
    return Change(**db.read("load/size")[0], **tally, skipped=skipped, notes=reader.notes)


def retokenize(db: DuckDB, text: Mapping[str, Any], progress: Progress) -> Change:
    """Change some text options, and count the stored texts again under them."""
    options = _changed(stored_text_options(db), text)
    recount(db, "load/stored_texts", options, progress)
    progress("Building the model")
    with db.transaction():
        schema.install(db)
        remember(db, "text", asdict(options))
        db.run("load/recount")
        schema.derive(db, stored_model(db), "Run `sqlfs check`.")
    return Change(**db.read("load/size")[0])


def remove(db: DuckDB, names: Sequence[str], classes: Sequence[str]) -> Change:
    if not names and not classes:
        raise UsageError("Name the documents to remove, or give --class.")
    check_classes(db, classes)
    unknown = db.query("select unnest($names) except select name from documents", names=names)
    if len(unknown):
        raise SqlfsError(f"No document is named '{unknown.rows[0][0]}'. Nothing was removed.")
    before = db.value("select count(*) from documents")
    with db.transaction():
        schema.install(db)
        db.run("load/remove", names=names, classes=classes)
        schema.derive(db, stored_model(db), "Nothing was removed.")
    size = db.read("load/size")[0]
    return Change(**size, removed=before - size["documents"])


def recount(db: DuckDB, which: str, options: TextOptions, progress: Progress) -> None:
    """Count afresh the stored texts that the file `which` selects, ready for `load/recount`."""

    def stored() -> Iterator[tuple[int, Document]]:
        while rows := source.connection.fetchmany(1000):
            yield from ((doc, Document("", None, text)) for doc, text in rows)

    with db.worker() as source:
        source.run(which)
        stage(db, stored(), options, progress)
    db.query("alter table memory.new_documents rename to recounted_documents")
    db.query("alter table memory.new_terms rename to recounted_terms")


def no_documents(unread: Sequence[Skip]) -> SourceError:
    why = f"{len(unread):,} were skipped ({unread[0].reason})" if unread else "it is empty"
    return SourceError(f"The source gave no labelled documents: {why}. Check it and the options.")


def _changed(options: TextOptions, given: Mapping[str, Any]) -> TextOptions:
    return build(TextOptions, asdict(options) | with_lists_read(given))


def given_layout(reading: Reading) -> dict[str, Any]:
    return {
        field.name: getattr(reading, field.name)
        for field in fields(Layout)
        if getattr(reading, field.name) != field.default
    }


def _admit(db: DuckDB, unread: Sequence[Skip], intake: Intake) -> dict[str, Any]:
    if not db.value("select count(*) from memory.new_documents"):
        raise no_documents(unread)
    columns = zip(*unread, strict=True) if unread else [()] * 4
    names = "name", "class", "reason", "detail"
    db.offer("unread", **{name: (str, column) for name, column in zip(names, columns, strict=True)})
    first_doc = db.value("select coalesce(max(doc), 0) + 1 from documents")
    db.store("verdicts", "load/verdicts", **asdict(intake))
    db.run("load/admit", first_doc=first_doc)
    return db.read("load/tally")[0]
