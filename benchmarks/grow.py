"""Make a larger corpus from a real one, with no copies and a vocabulary that keeps growing."""

import csv
import random
import re
from collections import defaultdict
from pathlib import Path
from typing import Annotated

import typer

from sqlfs.settings import Reading
from sqlfs.sources.reader import Reader

PIECE = re.compile(r"[^，。！？.!?\n]{1,80}\S{0,12}\s*")
#: One new word to this many pieces, each drawn from a long tail of invented ones.
PIECES_PER_NEW_WORD = 4


def grow(
    source: Path,
    output: Path,
    documents: Annotated[int, typer.Option(help="How many to write.")],
    classes: Annotated[int, typer.Option(help="Split the classes into about this many.")] = 0,
    seed: int = 0,
) -> None:
    """Write a CSV file whose documents each mix the clauses of three of one class."""
    rng = random.Random(seed)
    originals = [(d.label, PIECE.findall(d.text or "")) for d in Reader([source], Reading())]
    parts = max(1, classes // len({label for label, _ in originals}))
    labels = [
        f"{label}-{n % parts}" if parts > 1 else label for n, (label, _) in enumerate(originals)
    ]
    by_class = defaultdict(list)
    for label, (_, pieces) in zip(labels, originals, strict=True):
        by_class[label].append(pieces)

    with output.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["text", "label"])
        for label in rng.choices(labels, k=documents):
            parents = rng.choices(by_class[label], k=3)
            pool = [piece for pieces in parents for piece in pieces]
            pieces = rng.sample(pool, len(parents[0]))
            text = "".join(piece + _new_word(rng, piece) for piece in pieces)
            writer.writerow([text, label])


def count_documents(source: Path) -> int:
    return sum(1 for _ in Reader([source], Reading()))


def _new_word(rng: random.Random, beside: str) -> str:
    if rng.randrange(PIECES_PER_NEW_WORD):
        return ""
    number = int(rng.paretovariate(0.15)) % 10**9
    return f" w{number:x} " if beside.isascii() else f"x{number:x}，"


if __name__ == "__main__":
    typer.run(grow)
