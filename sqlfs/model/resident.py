"""A linear model that stays in memory, to answer for one text in a few milliseconds."""

import threading
from collections import Counter
from typing import Any

import duckdb
import numpy as np

from sqlfs.db import manifest, stored
from sqlfs.db.duck import DuckDB, failing_as
from sqlfs.model.classify import Answering
from sqlfs.text.folding import terms_in
from sqlfs.text.tokenizer import tokenizer

#: An argument of any other type than its parameter's would have the statement planned again.
_RANK = (
    "execute rank_classes("
    "getvariable('cells'), getvariable('fit'), {}::integer, {!r}::double, {!r}::double, "
    "getvariable('cut'))"
)


class ResidentModel:
    """Python finds the model's rows for a text. `model_file/prepare.sql` does all arithmetic."""

    def __init__(self, db: DuckDB) -> None:
        self._db, self._threads = db, threading.local()
        self._tokenize = tokenizer(stored.text_options(db))
        known = db.arrays("model_file/features")
        self._row_of = {term: row for row, term in enumerate(known["term"].tolist())}
        self._factors = known["factor"]
        weights = db.arrays("model_file/weights")
        self._starts = np.searchsorted(weights.pop("place"), np.arange(len(self._factors) + 1))
        self._blocks, self._slots = weights.pop("block"), np.column_stack(list(weights.values()))
        self._classes = db.value("select count(*) from internal.linear_fit")

    def answer(self, text: str, answering: Answering) -> list[Any]:
        """The cells of `answer_columns` that follow the name."""
        words = terms_in(*self._tokenize([text]))
        with failing_as("Classifying"):
            cursor = self._cursor()
            cursor.execute("set variable words = $1", [words])
            pieces = cursor.execute("execute count_pieces(getvariable('words'))").fetchall()
            found = [*Counter(words).items(), *pieces]
            counts = {self._row_of[term]: count for term, count in found if term in self._row_of}
            rows = list(counts)
            cells = np.vstack([list(counts.values()), self._factors[rows], self._weights(rows)])
            cursor.execute("set variable cells = $1", [cells.tolist()])
            limits = answering.top_classes, answering.min_confidence, answering.min_similarity
            ranked = sorted(
                cursor.execute(_RANK.format(*limits)).fetchall(), key=lambda row: row[-1]
            )
        chosen = [name for name, _, is_chosen, _ in ranked if is_chosen]
        ranked += [(None, None)] * (answering.top_classes - len(ranked))
        runners_up = (cell for row in ranked[1 : answering.top_classes] for cell in row[:2])
        classes = [chosen] * self._db.is_multi_label
        return [next(iter(chosen), None), *classes, ranked[0][1], None, *runners_up]

    def _weights(self, rows: list[int]) -> Any:
        """Those of some features, with a row for each class."""
        width = self._slots.shape[1]
        found = np.zeros((len(rows), -(-self._classes // width), width))
        for index, row in enumerate(rows):
            own = slice(self._starts[row], self._starts[row + 1])
            found[index, self._blocks[own]] = self._slots[own]
        return found.reshape(len(rows), found.shape[1] * width).T[: self._classes]

    def _cursor(self) -> duckdb.DuckDBPyConnection:
        """This thread's own connection, with the statements prepared."""
        if (cursor := getattr(self._threads, "cursor", None)) is None:
            cursor = self._db.connection.cursor()
            cursor.execute(f"use {self._db.database}")
            cursor.execute(manifest.text("model_file/prepare"))
            self._threads.cursor = cursor
        return cursor
