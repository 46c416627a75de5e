"""Noticing classes that are several labels with a separator between them."""

from collections import defaultdict
from collections.abc import Collection

from sqlfs.errors import SourceError
from sqlfs.sources.intake import listing
from sqlfs.sources.labels import unbracketed
from sqlfs.text.labels import class_key

#: Each with the way to give it. A space also stands inside labels, so it comes last.
SEPARATORS = {mark: f"'{mark}'" for mark in "#|,，、;；/+&"} | {
    "\n": "newline",
    "\t": "tab",
    " ": "space",
}


def refuse_joined(found: Collection[str], known: Collection[str]) -> None:
    """Stop at a new class that has two parts which are labels in their own right.

    Such a part is a class too, or stands first in one class and later in another. The levels of
    a path, as in 体育/足球, keep their places.
    """
    names = sorted({*found, *known})
    for mark, given in SEPARATORS.items():
        if not any(mark in name for name in found):
            continue
        parts = {name: _parts(name, mark) for name in names}
        places: dict[str, set[str]] = defaultdict(set)
        for own in parts.values():
            for index, part in enumerate(own):
                places[part].add("alone" if len(own) == 1 else "later" if index else "first")
        alone = {part for part, seen in places.items() if "alone" in seen}
        free = alone if mark == " " else alone | {p for p, seen in places.items() if len(seen) > 1}
        joined = [
            name
            for name in sorted(set(found) - set(known))
            if len(free & set(parts[name])) > 1 and (mark != " " or free >= set(parts[name]))
        ]
        if joined:
            raise SourceError(
                f"Classes such as {listing(joined, 3)} look like several labels joined.\n"
                f"Give --label-separator {given} to split them, "
                "or --whole-labels to keep each as one class."
            )


def _parts(name: str, mark: str) -> list[str]:
    return list(filter(None, map(class_key, unbracketed(name).split(mark))))
