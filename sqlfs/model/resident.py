"""A linear model that stays in memory, to answer for one text in a few milliseconds."""

import threading
from collections import Counter
from typing import Any

import duckdb
import numpy as np

from sqlfs.db import manifest, stored
from sqlfs.db.duck import DuckDB, failing_as
from sqlfs.model.classify import Answering
from sqlfs.text.tokenizer import tokenizer

#: An argument of any other type than its parameter's would have the statement planned again.
_RANK = (
    "execute rank_classes("
    "getvariable('cells'), getvariable('fit'), {}::integer, {!r}::double, {!r}::double)"
)


class ResidentModel:
    """Python finds the model's rows for a text. `model_file/prepare.sql` does all arithmetic."""

    def __init__(self, db: DuckDB) -> None:
        self._db, self._threads = db, threading.local()
        self._tokenize = tokenizer(stored.text_options(db))
        known = db.arrays("model_file/features")
        self._row_of = {term: row for row, term in enumerate(known["term"].tolist())}
        self._factors = known["factor"]
        slots = np.column_stack(list(db.arrays("model_file/weights").values()))
        classes = db.value("select count(*) from internal.linear_fit")
        self._weights = slots.reshape(len(self._row_of), -1 if len(slots) else 0)[:, :classes]

    def answer(self, text: str, answering: Answering) -> list[Any]:
        """The class, confidence and similarity, and then each runner-up's class and confidence."""
        (lines,) = self._tokenize([text])
        words = list(filter(None, lines.split("\n")))
        with failing_as("Classifying"):
            cursor = self._cursor()
            cursor.execute("set variable words = $1", [words])
            pieces = cursor.execute("execute count_pieces(getvariable('words'))").fetchall()
            found = [*Counter(words).items(), *pieces]
            counts = {self._row_of[term]: count for term, count in found if term in self._row_of}
            rows = list(counts)
            cells = np.vstack([list(counts.values()), self._factors[rows], self._weights[rows].T])
            cursor.execute("set variable cells = $1", [cells.tolist()])
            limits = answering.top_classes, answering.min_confidence, answering.min_similarity
            ranked = sorted(
                cursor.execute(_RANK.format(*limits)).fetchall(), key=lambda row: row[-1]
            )
        ranked += [(None, None, False)] * (answering.top_classes - len(ranked))
        (best, confidence, stands, *_), *others = ranked
        return [best if stands else None, confidence, None, *(c for row in others for c in row[:2])]

    def _cursor(self) -> duckdb.DuckDBPyConnection:
        """This thread's own connection, with the statements prepared."""
        if (cursor := getattr(self._threads, "cursor", None)) is None:
            cursor = self._db.connection.cursor()
            cursor.execute(f"use {self._db.database}")
            cursor.execute(manifest.text("model_file/prepare"))
            self._threads.cursor = cursor
        return cursor
