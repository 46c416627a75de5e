"""Making one class of labels that differ only in spelling."""

from collections.abc import Mapping

from sqlfs.db.engine import Engine
from sqlfs.sources.intake import listing
from sqlfs.text.labels import class_key


def merge_spellings(engine: Engine, known: Mapping[str, int]) -> None:
    """Spell each staged class as one that is `known`, or else as most of its documents do."""
    sql = "select class, count(*) from memory.new_documents where class is not null group by class"
    found: dict[str, int] = dict(engine.query(sql).rows)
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
        values = {"found": list(changes), "wanted": list(changes.values())}
        engine.store("memory.new_documents", "load/respell", **values)
        engine.notes.append(
            f"Read the classes {listing(list(changes))} as {listing(list(changes.values()))}. "
            "--keep-spellings keeps them apart."
        )
