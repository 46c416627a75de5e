"""fastText's training format: a line a document, its classes as `__label__` words."""

import re
from collections.abc import Iterator

from sqlfs.sources.cells import Row, SourceTable

LABEL = re.compile(r"(?<!\S)__label__(\S+)")


def is_fasttext(head: list[str]) -> bool:
    """Whether most of the first lines carry a label, and are not cells of a CSV."""
    lines = [line for line in head if line.strip()]
    labels = [found[1] for line in lines if (found := LABEL.search(line))]
    return 2 * len(labels) > len(lines) and not all("," in label[:-1] for label in labels)


def table(name: str, lines: Iterator[str]) -> SourceTable:
    """The lines as a table of text and labels."""

    def rows() -> Iterator[Row]:
        for number, line in enumerate(lines, 1):
            if not line.isspace():
                parts = LABEL.split(line)
                labels = parts[1::2]
                yield (
                    number,
                    ("".join(parts[::2]).strip(), labels[0] if len(labels) == 1 else labels),
                )

    return SourceTable(name, rows(), ["text", "label"])
