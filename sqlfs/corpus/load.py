"""Changing the corpus: loading, appending, tokenising again and removing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from sqlfs.corpus import labels
from sqlfs.corpus.stage import Request, Stager, require_documents
from sqlfs.db import schema, stored, versions
from sqlfs.db.duck import DuckDB
from sqlfs.db.engine import STAGED, Engine
from sqlfs.errors import SqlfsError, UsageError
from sqlfs.model import build, linear
from sqlfs.options import COUNT, Options, option
from sqlfs.result import Result
from sqlfs.settings import METHODS, Layout, Model, Reading, TextOptions
from sqlfs.sources.intake import listing
from sqlfs.terms import boilerplate, count
from sqlfs.terms.classes import class_names, class_sizes, find_class, labelled_count
from sqlfs.terms.select import store_lists, stored_lists
from sqlfs.text.wordlists import with_lists_read


@dataclass(frozen=True, kw_only=True)
class Admission(Options):
    """What a load does about the stored documents, which new ones it lets in, and what it fits."""

    append: bool = option(False, "Add to the documents already there.")
    replace: bool = option(False, "Start again from these sources.")
    dedupe: bool = option(False, "Leave out repeats of a text.")
    min_class_docs: int = option(1, "Leave out smaller classes.", within=COUNT)
    method: str | None = option(
        None, "The classifier to build. Default linear, or as stored.", choices=METHODS
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.append and self.replace:
            raise UsageError("Give --append or --replace, not both.")


@dataclass(frozen=True, kw_only=True)
class Change:
    """The size of the corpus after a command, and what the command did to it."""

    documents: int
    classes: int
    terms: int
    features: int
    is_multi_label: bool = False
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    removed: int = 0
    #: What was left out, by reason and class. The table `skipped` has each document.
    skipped: Result = field(default_factory=lambda: Result([], []))
    notes: Sequence[str] = ()


def load(
    engine: Engine,
    stager: Stager,
    sources: Sequence[Any],
    reading: Reading,
    text: Mapping[str, Any],
    admission: Admission,
) -> Change:
    """Load sources. `text` holds the text options given; an append keeps the others."""
    exists = engine.recall("format_version") is not None
    if exists and not (admission.append or admission.replace):
        raise SqlfsError(
            "The warehouse already holds documents. "
            "Use --append to add to them, or --replace to start again."
        )
    appending = exists and admission.append
    layout = stored.layout(engine) if appending else Layout()
    former = stored.text_options(engine) if appending else TextOptions()
    known = class_sizes(engine) if appending else {}
    options = _changed(former, text)
    if recounting := appending and options != former:
        recount_stored(engine, stager, options)
    elif appending:
        boilerplate.recall(engine)
    # A first load learns its boilerplate from what it reads, so it counts again after that.
    learning = options.strip_boilerplate and not appending
    first_pass = replace(options, strip_boilerplate=False) if learning else options
    request = Request(sources, reading, layout, first_pass)
    class_name = stager.stage_sources(engine, request).class_name
    was_multi_label = engine.is_multi_label = appending and engine.is_multi_label
    admission = _settle(engine, request.layout, known, admission)
    if appending and engine.recall("renamed") is not None:
        _keep_corrections(engine)
    if learning and isinstance(engine, DuckDB):
        boilerplate.learn(engine, STAGED)
        count.recount_staged(engine, options)

    engine.progress("Storing")
    with engine.transaction():
        if not appending:
            engine.run("load/clear")
        schema.install(engine)
        engine.remember("layout", vars(request.layout))
        if not appending:
            engine.remember("class_name", class_name)
            engine.remember("renamed", None)
        elif engine.is_multi_label and not was_multi_label:
            engine.run("labels/name_class")
            engine.notes.append("Some documents have several labels, so the corpus is multi-label.")
        if appending and not recounting:
            versions.note_changes(engine)
        else:
            adopt_text_options(engine, options, recounting)
        model = stored.model(engine) if appending else Model()
        model = replace(model, method=admission.method or model.method)
        linear.prepare([model])
        tally = _admit(engine, admission, appending, bool(request.layout.multi_label))
        advice = "Check the class column, or that each class has a folder."
        size = rebuild(engine, advice, model)
    if appending and (new := sorted(set(class_names(engine)) - known.keys())):
        engine.notes.append(f"New classes: {listing(new)}.")
    return Change(**size, **tally, skipped=engine.read("load/skipped_summary"))


def retokenize(engine: Engine, stager: Stager, text: Mapping[str, Any]) -> Change:
    """Count the stored texts again, after any change to the text options."""
    options = _changed(stored.text_options(engine), text)
    recount_stored(engine, stager, options)
    with engine.transaction():
        schema.install(engine)
        adopt_text_options(engine, options, recounted=True)
        return Change(**rebuild(engine, "Run `sqlfs check`."))


def remove(db: DuckDB, names: Sequence[str], classes: Sequence[str]) -> Change:
    if not names and not classes:
        raise UsageError("Name the documents to remove, or give --class.")
    classes = [find_class(db, name) for name in classes]
    unknown = db.query(
        "select unnest($names) except select name from documents "
        "except select name from internal.set_aside",
        names=names,
    )
    if len(unknown):
        raise SqlfsError(f"No document is named '{unknown.rows[0][0]}'. Nothing was removed.")
    before = db.value("select count(*) from documents")
    with db.transaction():
        schema.install(db)
        db.run("remove/delete", names=names, classes=classes)
        db.run("remove/orphans")
        size = rebuild(db, "Nothing was removed.")
    return Change(**size, removed=before - size["documents"])


def rebuild(engine: Engine, advice: str, model: Model | None = None) -> dict[str, Any]:
    """Build the model, and give the sizes. `advice` is for when a single class is left."""
    names = engine.query("select distinct class from doc_classes limit 2").column("class")
    if len(names) < 2:
        found = f"only the class '{names[0]}'" if names else "no documents"
        raise SqlfsError(f"That would leave {found}; sqlfs needs two classes or more. {advice}")
    engine.progress("Building the model")
    build.rebuild(engine, model)
    size = engine.read("load/size")[0]
    if not size["features"]:
        raise SqlfsError(
            "That would leave the model no term to go by, so nothing was changed. Check the text "
            "column and the text options, or loosen the selection with `sqlfs select`."
        )
    if engine.is_multi_label and (negatives := size["documents"] - labelled_count(engine)):
        engine.notes.append(f"{negatives:,} documents have no label, and are negative examples.")
    return size | {"is_multi_label": engine.is_multi_label}


def adopt_text_options(engine: Engine, options: TextOptions, recounted: bool) -> None:
    engine.remember("text", vars(options))
    versions.record(engine)
    engine.query("delete from internal.templates")
    if options.strip_boilerplate:
        engine.run("boilerplate/keep")
        found = engine.value("select count(*) from internal.templates")
        engine.notes.append(f"Stripped {found:,} recurring segments. `sqlfs audit` shows them.")
    if recounted:
        engine.run("load/recount")
        store_lists(engine, *stored_lists(engine), options)


def recount_stored(engine: Engine, stager: Stager, options: TextOptions) -> None:
    if options.strip_boilerplate and isinstance(engine, DuckDB):
        boilerplate.learn(engine)
    stager.stage_stored(engine, "load/stored_texts", options)


def _settle(
    engine: Engine, layout: Layout, known: Mapping[str, int], admission: Admission
) -> Admission:
    """Settle the staged labels, and give what is left for `load/decisions` to do."""
    if admission.dedupe and not layout.multi_label:
        labels.refuse_second_labels(engine)
    labels.settle(engine, layout, known)
    if engine.is_multi_label and admission.min_class_docs > 1:
        labels.drop_rare(engine, known, admission.min_class_docs)
        admission = replace(admission, min_class_docs=1)
    require_documents(engine)
    return admission


def _keep_corrections(engine: Engine) -> None:
    if kept := engine.read("relabel/keep_corrections").rows[0][0]:
        engine.notes.append(f"{kept:,} documents keep the classes that `sqlfs relabel` gave them.")


def _admit(engine: Engine, admission: Admission, appending: bool, joining: bool) -> dict[str, Any]:
    is_choosy = appending or admission.dedupe or admission.min_class_docs > 1
    first_doc = engine.read("load/next_doc").rows[0][0] if appending else 1
    file = "load/decisions" if is_choosy else "load/admit_all"
    engine.store("load_decisions", file, **vars(admission))
    if appending and joining:
        engine.run("load/join_stored")
        engine.run("labels/assign", assigned="rejoined")
    if appending:
        engine.run("load/supersede")
        conflicts = engine.read("load/other_classes")[0]
        if conflicts["documents"]:
            engine.notes.append(
                "{documents:,} of these texts, such as {example}, were stored under another class. "
                "To correct a stored document's class, use `sqlfs relabel`.".format(**conflicts)
            )
    engine.run("load/admit", first_doc=first_doc)
    return engine.read("load/tally")[0]


def _changed(options: TextOptions, given: Mapping[str, Any]) -> TextOptions:
    return TextOptions(**vars(options) | with_lists_read(given))
