"""The `relabel` command: correcting documents' classes, and renaming or merging whole classes."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from sqlfs.corpus import load
from sqlfs.db import schema, stored
from sqlfs.db.duck import DuckDB
from sqlfs.errors import SourceError, SqlfsError, UsageError
from sqlfs.options import Options, option
from sqlfs.settings import Layout, Reading
from sqlfs.sources.intake import FAULTS_NAMED, ColumnError, listing
from sqlfs.sources.records import Document, listed
from sqlfs.terms.classes import class_names, find_class
from sqlfs.text.labels import class_key

_SHEET = Reading(text_columns=("name",), class_column=("new_class",))


@dataclass(frozen=True, kw_only=True)
class Relabelling(Options):
    rename: tuple[tuple[str, str], ...] = option(
        (), "Rename a class, or merge it into another. Repeats.", metavar="OLD=NEW"
    )
    new_classes: tuple[str, ...] = option(
        (), "A class that is meant, though it resembles another. Repeats.", "--new-class"
    )


class _Correction(NamedTuple):
    row: str
    name: str
    classes: Sequence[str]
    #: How the document's text starts, if the sheet says.
    start: str | None


def relabel(db: DuckDB, sources: Sequence[Any], options: Relabelling) -> load.Change:
    """All of it or, at any fault, none. Corrections come first, so they use the old names."""
    if not sources and not options.rename:
        raise UsageError("Give a table with the columns name and new_class, or --rename OLD=NEW.")
    known = class_names(db)
    speller = _Speller(known, options.new_classes, bool(stored.layout(db).keep_spellings))
    _match(db, _read(db, sources, speller))
    renamed = _renames(db, options.rename, speller)
    before = db.query("select doc, class from internal.corpus").rows
    with db.transaction():
        schema.install(db)
        db.run("relabel/corrected")
        db.run("labels/assign", assigned="assigned")
        db.run("labels/name_class")
        if renamed:
            db.run("relabel/renamed", old=list(renamed), new=list(renamed.values()))
            db.run("labels/assign", assigned="assigned")
            db.run("labels/name_class")
        earlier = (db.recall("renamed") or {}).items()
        db.remember("renamed", {old: renamed.get(new, new) for old, new in earlier} | renamed)
        size = load.rebuild(db, "Nothing was changed.")
    if new := sorted(set(class_names(db)) - set(known)):
        db.notes.append(f"New classes: {listing(new)}.")
    updated = len(set(before) - set(db.query("select doc, class from internal.corpus").rows))
    return load.Change(**size, updated=updated)


class _Speller:
    """Takes a typed class for the stored one that it spells, and notices slips."""

    def __init__(self, known: Collection[str], meant: Collection[str], is_exact: bool) -> None:
        self.known, self._key = {*known, *meant}, str if is_exact else class_key
        self._by_key = {self._key(name): name for name in sorted(self.known)}

    def spelt(self, typed: str) -> str:
        return typed if typed in self.known else self._by_key.setdefault(self._key(typed), typed)

    def slip(self, name: str) -> str | None:
        """The fault of a new class that is all but another."""
        if name not in self.known:
            for other in sorted(self._by_key.values()):
                if other != name and _are_close(class_key(name), class_key(other)):
                    return f"{name!r} looks like a slip for {other!r} (if not, add --new-class)"
        return None


def _are_close(one: str, other: str) -> bool:
    """One character is wrong, missing or out of place; in a long name, one in every five."""
    shared = sum(block.size for block in SequenceMatcher(None, one, other).get_matching_blocks())
    longest = max(len(one), len(other))
    return shared > 0 and longest - shared <= max(longest // 5, 1)


def _read(db: DuckDB, sources: Sequence[Any], speller: _Speller) -> list[_Correction]:
    from sqlfs.sources.reader import Reader

    layout = stored.layout(db)
    # Classes are shown with commas between them, so they can be typed that way.
    marks = (*layout.label_separator, ",", "，") if db.is_multi_label else ()
    marks = tuple(mark for mark in marks if not any(mark in name for name in speller.known))
    hints = Layout(label_separator=marks) if marks else Layout(whole_labels=layout.whole_labels)
    sheets = [list(each.items()) if isinstance(each, Mapping) else each for each in sources]
    corrections = []
    for row in _rows(Reader(sheets, _SHEET, remembered=hints, several=db.is_multi_label)):
        if row.label or (row.label == () and not marks):
            classes = sorted({speller.spelt(label) for label in listed(row.label)})
            start = (row.meta or {}).get("text", "")[:100] or None
            corrections.append(_Correction(row.name, (row.text or "").strip(), classes, start))
    slips = {name: speller.slip(name) for name in {c for each in corrections for c in each.classes}}
    _refuse([f"{each.row}: {slips[c]}" for each in corrections for c in each.classes if slips[c]])
    return corrections


def _rows(reader: Iterable[Document]) -> Iterator[Document]:
    try:
        yield from reader
    except ColumnError as error:
        raise SourceError(f"{error.finding}\nGive it the columns name and new_class.") from None


def _match(db: DuckDB, corrections: Sequence[_Correction]) -> None:
    """Fill the working table `matches`."""
    db.offer(
        "corrections",
        line=(int, range(len(corrections))),
        name=(str, [each.name for each in corrections]),
        classes=(str, [json.dumps(each.classes) for each in corrections]),
        start=(str, [each.start for each in corrections]),
    )
    db.store("matches", "relabel/matches")
    faults = db.read("relabel/faults").rows
    _refuse([f"{corrections[line].row} names {name!r}: {fault}" for line, name, fault in faults])


def _renames(db: DuckDB, pairs: Sequence[tuple[str, str]], speller: _Speller) -> dict[str, str]:
    renamed = {}
    for typed, new in pairs:
        old, new = find_class(db, typed.strip()), new.strip()
        # Another spelling of the class itself is a new name for it, and not a merge.
        renamed[old] = new if speller.spelt(new) == old else speller.spelt(new)
    if not all(renamed.values()) or renamed.keys() & set(renamed.values()):
        raise UsageError("--rename needs a new name for each class, and none that it also renames.")
    return renamed


def _refuse(faults: Sequence[str]) -> None:
    if faults:
        more = f"\nand {len(faults) - FAULTS_NAMED:,} more" * (len(faults) > FAULTS_NAMED)
        raise SqlfsError("\n".join(faults[:FAULTS_NAMED]) + f"{more}\nNothing was changed.")
