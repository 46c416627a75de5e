"""A model for a service: opened once, shared between threads, and quick on a single text."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlfs.db import stored, versions
from sqlfs.db.duck import DuckDB
from sqlfs.errors import UsageError
from sqlfs.export.model_file import copy_model
from sqlfs.model.classify import Answering, answer_columns, named
from sqlfs.model.resident import ResidentModel
from sqlfs.options import as_tuple, signature_of
from sqlfs.result import Result
from sqlfs.sources.cells import as_text
from sqlfs.warehouse import FilePath, Warehouse

#: Up to this many texts are answered one by one. More are quicker together.
FEW_TEXTS = 16
_QUICK_OPTIONS = {"top_classes", "min_confidence", "min_similarity", "as_"}


class Classifier:
    """The linear model of a model file or of a warehouse, which is read into memory and let go.

    It has no training documents, so `similarity` is None and `explain` gives no neighbours.
    """

    def __init__(self, path: FilePath, *, threads: int | None = None) -> None:
        self._copy = _InMemory(path, threads)
        self._model = ResidentModel(self._copy.db)
        self._strips = stored.text_options(self._copy.db).strip_boilerplate
        versions.note_changes(self._copy.db)
        self._notes = list(self._copy.db.notes)

    def __repr__(self) -> str:
        return f"Classifier({str(self._copy.path)!r})"

    @signature_of(Warehouse.classify)
    def classify(self, *sources: Any, text: Any = None, **options: Any) -> Result:
        if options.get("save") is not None:
            raise UsageError("A Classifier saves no run. Use a Warehouse.")
        if text is not None:
            sources += (list(as_tuple(text)),)
        if self._strips or not (options.keys() <= _QUICK_OPTIONS and _are_few_texts(sources)):
            return self._copy.classify(*sources, **options)
        answering = Answering.of(options)
        rows = [
            (f"text:{number}", *self._model.answer(as_text(each), answering))
            for number, each in enumerate(sources[0], 1)
        ]
        columns = answer_columns(answering, self._copy.db.is_multi_label)
        return Result(named(columns, answering), rows, self._notes)


class _InMemory(Warehouse):
    """A copy of a model. Its calls take turns, as they share the working tables."""

    def __init__(self, path: FilePath, threads: int | None) -> None:
        super().__init__(path, threads=threads)
        self._turn = threading.Lock()
        self.db = self._storage.in_memory(copy_model)

    @contextmanager
    def _reading(self, or_model: bool = False) -> Iterator[DuckDB]:
        if not or_model:
            raise UsageError("Give a source to classify, or `text`.")
        with self._turn, self.db.worker() as worker:
            yield worker


def _are_few_texts(sources: tuple[Any, ...]) -> bool:
    if len(sources) != 1 or not isinstance(texts := sources[0], list):
        return False
    return len(texts) <= FEW_TEXTS and all(isinstance(each, str) for each in texts)
