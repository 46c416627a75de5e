"""scikit-learn estimators over the same SQL. They take raw texts, and need the `sklearn` extra."""

import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal, Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.utils.multiclass import check_classification_targets, type_of_target
from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d

from sqlfs import locks
from sqlfs.errors import SqlfsError
from sqlfs.options import MAX_COUNT
from sqlfs.settings import TextOptions
from sqlfs.warehouse import Warehouse

#: The least probability that a confidence shows.
_SMALLEST = 1e-12


class _Estimator(BaseEstimator):  # type: ignore[misc]
    """Fitting loads a temporary warehouse, `warehouse_`, which goes where the estimator goes.

    The parameters are those of `Warehouse.select`, and are left out at None. Only for `top` and
    `doc_terms` does None mean no limit, so those two are left out at "auto".
    """

    def __init__(
        self,
        *,
        metric: str | None = None,
        top: int | Literal["auto"] | None = "auto",
        policy: str | None = None,
        min_docs: int | None = None,
        weighting: str | None = None,
        doc_terms: int | Literal["auto"] | None = "auto",
        exact: bool | None = None,
        k: int | None = None,
        vote: str | None = None,
        method: str | None = None,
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
        if y is None:
            raise ValueError(
                f"{type(self).__name__} requires y to be passed, but the target y is None"
            )
        texts = _texts(X)
        check_classification_targets(y)
        self._is_multi_label = type_of_target(y) == "multilabel-indicator"
        labels = self._label_lists(y) if self._is_multi_label else self._labels(y)
        check_consistent_length(texts, labels)
        model = self.get_params()
        text = {name: model.pop(name) for name in ("tokenizer", "ngrams")}
        text |= model.pop("text_options") or {}
        for name in "top", "doc_terms":
            model[name] = {None: MAX_COUNT, "auto": None}.get(model[name], model[name])
        self._make_warehouse()
        if self._is_multi_label and max(map(len, labels)) < 2:
            text["multi_label"] = True
        try:
            self.warehouse_.load(list(zip(texts, labels, strict=True)), **text)
            if any(value is not None for value in model.values()):
                self.warehouse_.select(**model)
        except SqlfsError as error:
            del self.classes_, self.warehouse_, self._folder
            raise _FitError(str(error)) from error
        return self

    def _labels(self, y: Any) -> list[Any]:
        self.classes_, codes = np.unique(column_or_1d(y, warn=True), return_inverse=True)
        self._shares = np.bincount(codes) / max(len(codes), 1)
        return list(map(self._name, codes))

    def _label_lists(self, y: Any) -> list[Any]:
        indicator = sparse.lil_array(y if sparse.issparse(y) else np.asarray(y)) != 0
        self.classes_, self._shares = np.arange(indicator.shape[1]), indicator.mean(axis=0)
        return [list(map(self._name, row)) for row in indicator.tolil().rows]

    def _name(self, code: int) -> str:
        """Classes are text in a warehouse. Equal widths keep the order in which ties are broken."""
        return f"{code:0{len(str(len(self.classes_)))}}"

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        tags.target_tags.required = True
        return tags

    def __getstate__(self) -> dict[str, Any]:
        state = dict(super().__getstate__())
        if state.pop("_folder", None):
            path = self.warehouse_.path
            with locks.lock_of(path).writing(path, locks.WAIT):
                state["warehouse_"] = path.read_bytes()
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        if "warehouse_" in state:
            self._make_warehouse()
            self.warehouse_.path.write_bytes(state["warehouse_"])

    def _make_warehouse(self) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="sqlfs-")
        self.warehouse_ = Warehouse(Path(self._folder.name, "model.duckdb"))


class _FitError(SqlfsError, ValueError):
    """scikit-learn expects a ValueError for data or parameters that cannot be fitted."""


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
    """Classifies texts. One with nothing known in it gets the classes' shares of the corpus.

    Fitted on a 0/1 matrix with a column for each label, it predicts such a matrix.
    """

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_label = True
        return tags

    def predict(self, X: Iterable[str]) -> Any:  # noqa: N803
        check_is_fitted(self)
        if self._is_multi_label:
            lists = self.warehouse_.classify(_texts(X)).column("classes")
            indicator = np.zeros((len(lists), len(self.classes_)), int)
            for row, classes in zip(indicator, lists, strict=True):
                row[list(map(int, classes))] = 1
            return indicator
        _, best = self._answers(X)
        return self.classes_[best]

    def predict_proba(self, X: Iterable[str]) -> Any:  # noqa: N803
        return self._answers(X)[0]

    def decision_function(self, X: Iterable[str]) -> Any:  # noqa: N803
        """Log probabilities, or the log odds: of the second of two classes, or of each label."""
        probabilities = self.predict_proba(X)
        scores = np.log(np.maximum(probabilities, _SMALLEST))
        if self._is_multi_label:
            return scores - np.log(np.maximum(1 - probabilities, _SMALLEST))
        return scores[:, 1] - scores[:, 0] if len(self.classes_) == 2 else scores

    def _answers(self, given: Iterable[str]) -> tuple[Any, Any]:
        """Each text's probabilities, and its class by the rule that settles ties."""
        check_is_fitted(self)
        texts, width = _texts(given), np.count_nonzero(self._shares)
        probabilities = np.tile(self._shares, (len(texts), 1))
        best = np.full(len(texts), self._shares.argmax())
        if found := self.warehouse_.class_probabilities(texts).rows:
            names, labels, values = zip(*found, strict=True)
            rows = np.array([int(name.removeprefix("text:")) - 1 for name in names[::width]])
            codes = np.array(labels).astype(int).reshape(-1, width)
            probabilities[rows[:, None], codes] = np.reshape(values, codes.shape)
            best[rows] = codes[:, 0]
        return probabilities, best


def _texts(texts: Iterable[str]) -> list[Any]:
    """A list, an array or a frame of one column as a list of texts."""
    if not isinstance(texts, str):
        column = np.asarray(texts if hasattr(texts, "__array__") else list(texts), dtype=object)
        if column.ndim == 1 or column.shape[1:] == (1,):
            return list(column.ravel())
    raise ValueError("Give a list or a column of texts, one for each document.")
