"""How results that are more than one table are laid out for people."""

import re
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any

from sqlfs.model.audit import spoken
from sqlfs.model.evaluate import Evaluation
from sqlfs.model.tune import SEVERAL_SCORES, TEXT_AXES
from sqlfs.result import Result

Parts = Iterator[str | Result]

#: A confusion matrix wider than this would wrap, so the commonest errors are listed instead.
MOST_MATRIX_CLASSES = 24
BAR_WIDTH = 40


def info(result: Result) -> Parts:
    for section, rows in groupby(result.rows, itemgetter(0)):
        header = [section, "documents" if section == "class" else ""]
        yield Result(header, [row[1:] for row in rows])


def series(result: Result) -> Parts:
    highest = max(result.column("rate")) or 1
    rows = [(*row, "#" * round(BAR_WIDTH * row[-1] / highest)) for row in result.rows]
    yield Result([*result.columns, ""], rows)


def trend(result: Result) -> Parts:
    for shown, hidden in ("term", "class"), ("class", "term"):
        if rows := [row for row in result if row[shown] is not None]:
            yield _table(rows).without("period", hidden, "p_value")


def term(result: Result) -> Parts:
    yield result.without("passages")
    passages = [{"class": row["class"], **each} for row in result for each in row["passages"]]
    if passages:
        yield _table(passages)


def explanations(result: Result) -> Parts:
    for *answer, neighbors, terms in result.all_rows():
        yield Result(result.columns[:-2], [answer])
        yield from (_table(part) for part in (terms, neighbors) if part)


def evaluation(result: Evaluation) -> Parts:
    of_one = "accuracy", "top3_accuracy", "baseline", "macro_f1"
    figures = of_one if result.micro_f1 is None else SEVERAL_SCORES
    yield _table(
        [{name: getattr(result, name) for name in ("documents", "unclassified", *figures)}]
    )
    yield result.classes
    if result.confusion is None or result.bands is None or result.coverage is None:
        return
    yield from _confusion(result, result.confusion)
    yield "Accuracy by confidence:"
    yield result.bands
    yield "Accuracy against coverage:"
    yield result.coverage
    if result.cutoff:
        yield "For the target accuracy, give classify this --min-confidence:"
        yield _table([result.cutoff])


def tuning(result: Result, score: str | None) -> Parts:
    """Every trial, and then the curve: the best score for each metric and number of features."""
    yield Result(result.columns, [(*row[:-1], "*" if row[-1] else "") for row in result.rows])
    score = score or result.columns[result.columns.index("k") + 1]
    axes = [name for name in (*TEXT_AXES, "weighting", "metric", "top") if name in result.columns]
    points = {
        key: max(row[score] for row in rows) for key, rows in groupby(result, itemgetter(*axes))
    }
    low, high = min(points.values()), max(points.values())
    rows = [
        (*key, value, "#" * (1 + round(BAR_WIDTH * (value - low) / (high - low or 1))))
        for key, value in points.items()
    ]
    yield f"The best {score} by number of features, with bars from {low:.4f} to {high:.4f}:"
    yield Result([*axes, score, ""], rows)


def audit(result: Result) -> Parts:
    for kind, found in groupby(result, itemgetter("kind")):
        rows = [
            row
            | {"excerpt": re.sub(r"\s+", " ", row["excerpt"] or "")[: 30 if row["name"] else 70]}
            for row in found
        ]
        unused = [name for name in result.columns if all(row[name] is None for row in rows)]
        yield f"{spoken(kind)}:"
        yield _table(rows).without("kind", *unused)


def _confusion(result: Evaluation, confusion: Result) -> Parts:
    classes = result.classes.column("class")
    if len(classes) > MOST_MATRIX_CLASSES:
        errors = [row for row in confusion.rows if row[0] != row[1]]
        yield "The commonest errors (--format json has them all):"
        yield Result(confusion.columns, sorted(errors, key=lambda row: -row[2])[:30])
        return
    cells = {(true, predicted): count for true, predicted, count in confusion.rows}
    columns = [*classes, None] if result.unclassified else classes
    # Long names would make the matrix too wide, so its columns are then numbered like its rows.
    numbered = sum(map(len, classes)) > 60
    heads = [str(i) for i in range(1, len(classes) + 1)] if numbered else classes
    rows = [
        [f"{head:>2} {true}" if numbered else true, *(cells.get((true, c), 0) for c in columns)]
        for head, true in zip(heads, classes, strict=True)
    ]
    yield Result(["true \\ predicted", *heads, "(none)"][: len(columns) + 1], rows)


def _table(records: list[dict[str, Any]]) -> Result:
    return Result(list(records[0]), [list(record.values()) for record in records])
