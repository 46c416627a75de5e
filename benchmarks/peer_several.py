"""One-vs-rest LinearSVC on words, on all cores, as a program of its own.

Usage: python -m benchmarks.peer_several threading|loky TRAIN TEST
The files are in fastText's format. Each document keeps its best label, whatever the margin.
"""

import json
import re
import sys
from pathlib import Path

import numpy as np
from joblib import parallel_config
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import f1_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.preprocessing import MultiLabelBinarizer
from sklearn.svm import LinearSVC

LABEL = re.compile(r"__label__(\S+)")


def read(path: str) -> tuple[list[str], list[list[str]]]:
    lines = Path(path).read_text(encoding="utf-8").splitlines()
    return [LABEL.sub("", line) for line in lines], list(map(LABEL.findall, lines))


def main(backend: str, train: str, test: str) -> None:
    (texts, labels), (new_texts, new_labels) = read(train), read(test)
    words, binarizer = (
        TfidfVectorizer(token_pattern=r"\w+", sublinear_tf=True),
        MultiLabelBinarizer(),
    )
    with parallel_config(backend):
        model = OneVsRestClassifier(LinearSVC(), n_jobs=-1)
        model.fit(words.fit_transform(texts), binarizer.fit_transform(labels))
    margins = model.decision_function(words.transform(new_texts))
    best = margins.argmax(axis=1)
    margins[np.arange(len(best)), best] = 1
    given = binarizer.inverse_transform(margins > 0)
    both = MultiLabelBinarizer(sparse_output=True).fit([*given, *new_labels])
    truth, found = both.transform(new_labels), both.transform(given)
    scores = {f"{way}_f1": f1_score(truth, found, average=way) for way in ("micro", "macro")}
    firsts = [name in own for name, own in zip(binarizer.classes_[best], new_labels, strict=True)]
    print(json.dumps(scores | {"precision_at_1": np.mean(firsts)}))


if __name__ == "__main__":
    main(*sys.argv[1:])
