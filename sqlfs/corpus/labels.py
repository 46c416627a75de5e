"""Settling the staged labels: one spelling for each class, and one class for each or several."""

from collections.abc import Mapping

from sqlfs.corpus.joined_labels import refuse_joined
from sqlfs.db.engine import STAGED, Engine
from sqlfs.errors import SourceError
from sqlfs.settings import Layout
from sqlfs.sources.intake import listing
from sqlfs.text.labels import class_key


def settle(engine: Engine, layout: Layout, known: Mapping[str, int], labelled: bool = True) -> None:
    """Bring the staged labels into the corpus's form. Several on a document make it multi-label.

    `known` has the stored classes with their sizes. Unless `labelled`, each row stays a document.
    """
    census = engine.read("labels/census").rows
    found = {label: docs for label, docs, _ in census if label is not None}
    has_lists = any(most > 1 for _, _, most in census)
    joining = labelled and bool(layout.multi_label)
    engine.is_multi_label |= has_lists or joining
    if labelled and not layout.whole_labels and (layout.label_separator or not has_lists):
        refuse_joined(found, known)
    if joining and (ids := engine.read("labels/shared_ids", by_text=True).column("name")):
        raise SourceError(
            f"The rows of the id {listing(ids)} have different texts, so --multi-label cannot join "
            "them. Check --id-column."
        )
    changes = {} if layout.keep_spellings else _respellings(engine, found, known)
    changes |= _renamed(engine, found, known)
    has_empty_lists = len(found) < len(census)
    if has_empty_lists and not engine.is_multi_label:
        engine.append("memory.unread", "labels/unlabelled")
        engine.notes.append("--multi-label keeps documents with no label, as negative examples.")
    if changes or has_empty_lists or engine.is_multi_label:
        # No class is spelt '', and Spark knows the type of no empty list.
        spelt = {"found": ["", *changes], "wanted": ["", *changes.values()]}
        engine.store(STAGED, "labels/settle", **spelt, joining=joining)


def refuse_second_labels(engine: Engine) -> None:
    """Rows with one id and one text are one document, whose other labels are no duplicates."""
    if ids := engine.read("labels/shared_ids", by_text=False).column("name"):
        raise SourceError(
            f"The id {listing(ids)} has one text under several classes, and --dedupe would keep "
            "only the first. Give --multi-label to keep them all, or mend the source."
        )


def drop_rare(engine: Engine, known: Mapping[str, int], least: int) -> None:
    """Take the new classes with fewer documents off the staged ones, which may have others."""
    sql = f"select class, count(*) from (select unnest(classes) as class from {STAGED}) group by 1"
    sizes = engine.query(sql).rows
    if rare := sorted(name for name, docs in sizes if docs + known.get(name, 0) < least):
        engine.run("labels/drop_rare", rare=rare)
        engine.notes.append(f"Left out {len(rare):,} classes as too small: {listing(rare, 5)}.")


def _renamed(engine: Engine, found: Mapping[str, int], known: Mapping[str, int]) -> dict[str, str]:
    """A source may still use the name that a class had before `relabel`."""
    renamed = (engine.recall("renamed") or {}) if known else {}
    by_key = {class_key(old): new for old, new in renamed.items() if new in known}
    changes = {
        n: by_key[class_key(n)] for n in sorted(found.keys() - known) if class_key(n) in by_key
    }
    if changes:
        engine.notes.append(
            f"Read {listing(list(changes))} as {listing(list(changes.values()))}, as renamed."
        )
    return changes


def _respellings(
    engine: Engine, found: Mapping[str, int], known: Mapping[str, int]
) -> dict[str, str]:
    """Spell each new class as one that is known, or else as most of its documents do."""
    spellings: dict[str, str] = {}
    for sizes in known, found:
        for name in sorted(sizes, key=lambda name: (-sizes[name], name)):
            spellings.setdefault(class_key(name), name)
    changes = {
        name: wanted
        for name in sorted(found.keys() - known.keys())
        if (wanted := spellings[class_key(name)]) != name
    }
    if changes:
        engine.notes.append(
            f"Read the classes {listing(list(changes))} as {listing(list(changes.values()))}. "
            "--keep-spellings keeps them apart."
        )
    return changes
