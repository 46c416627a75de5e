"""scikit-learn estimators over the same SQL. They take raw texts, and need the `sklearn` extra."""

import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.utils.validation import check_consistent_length, check_is_fitted

from sqlfs.options import MAX_COUNT
from sqlfs.settings import Model, TextOptions
from sqlfs.warehouse import Warehouse


class _Estimator(BaseEstimator):  # type: ignore[misc]
    """Fitting loads a temporary warehouse, `warehouse_`, which goes where the estimator goes."""

    def __init__(
        self,
        *,
        metric: str = Model.metric,
        top: int | None = Model.top,
        policy: str = Model.policy,
        min_docs: int = Model.min_docs,
        weighting: str = Model.weighting,
        doc_terms: int | None = Model.doc_terms,
        exact: bool = Model.exact,
        k: int = Model.k,
        vote: str = Model.vote,
        method: str = Model.method,
        tokenizer: str = TextOptions.tokenizer,
        ngrams: int = TextOptions.ngrams,
        text_options: dict[str, Any] | None = None,
    ) -> None:
        self.metric = metric
        self.top = top
        self.policy = policy
        self.min_docs = min_docs
        self.weighting = weighting
        self.doc_terms = doc_terms
        self.exact = exact
        self.k = k
        self.vote = vote
        self.method = method
        self.tokenizer = tokenizer
        self.ngrams = ngrams
        self.text_options = text_options

    def fit(self, X: Iterable[str], y: Any) -> Self:  # noqa: N803
        texts = _texts(X)
        check_consistent_length(texts, y)
        self.classes_, codes = np.unique(y, return_inverse=True)
        model = self.get_params()
        text = {name: model.pop(name) for name in ("tokenizer", "ngrams")}
        text |= model.pop("text_options") or {}
        # Here None means no limit, and to a Warehouse it means the default.
        model |= {name: MAX_COUNT for name in ("top", "doc_terms") if model[name] is None}
        self._make_warehouse()
        # Classes are text in a warehouse. Equal widths keep the order in which ties are broken.
        labels = (f"{code:0{len(str(len(self.classes_)))}}" for code in codes)
        self.warehouse_.load(list(zip(texts, labels, strict=True)), **text)
        if Model(**model) != Model():
            self.warehouse_.select(**model)
        return self

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        tags.target_tags.required = True
        return tags

    def __getstate__(self) -> dict[str, Any]:
        state = dict(super().__getstate__())
        if state.pop("_folder", None):
            state["warehouse_"] = self.warehouse_.path.read_bytes()
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        if "warehouse_" in state:
            self._make_warehouse()
            self.warehouse_.path.write_bytes(state["warehouse_"])

    def _make_warehouse(self) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="sqlfs-")
        self.warehouse_ = Warehouse(Path(self._folder.name, "model.duckdb"))


class SqlfsVectorizer(TransformerMixin, _Estimator):  # type: ignore[misc]
    """Selects terms by their classes, and gives texts as sparse vectors of length 1."""

    def transform(self, X: Iterable[str]) -> Any:  # noqa: N803
        check_is_fitted(self)
        return self.warehouse_.matrix(_texts(X)).matrix

    def get_feature_names_out(self, input_features: Any = None) -> Any:
        check_is_fitted(self)
        terms = self.warehouse_.query("select term from features order by rank").column("term")
        return np.array(terms, dtype=object)


class SqlfsClassifier(ClassifierMixin, _Estimator):  # type: ignore[misc]
    """Classifies texts. One with no neighbour gets a label that is no class, and so is wrong.

    That label is "" among text labels, and among numbers -1, or less if that is taken.
    """

    def predict(self, X: Iterable[str]) -> Any:  # noqa: N803
        check_is_fitted(self)
        found = self.warehouse_.classify(_texts(X)).column("class")
        codes = [-1 if code is None else int(code) for code in found]
        if -1 not in codes:
            return self.classes_[codes]
        smallest = self.classes_[0]
        unclassified = "" if isinstance(smallest, str) else min(int(smallest), 0) - 1
        return np.append(self.classes_, [unclassified])[codes]


def _texts(texts: Iterable[str]) -> list[str]:
    if isinstance(texts, str) or np.ndim(getattr(texts, "values", ())) > 1:
        raise ValueError("Give a list or a column of texts, one for each document.")
    return list(texts)
