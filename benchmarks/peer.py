"""The pipeline that analysts write today, as a program of its own.

Usage: python -m benchmarks.peer jieba|rjieba|plain TRAIN TEST
It shares no code with sqlfs, and prints its accuracy and macro-F1 as JSON.
"""

import csv
import json
import os
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.feature_selection import SelectKBest, chi2
from sklearn.metrics import accuracy_score, f1_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline

WORD = r"(?u)\b\w+\b"


def read(path: Path) -> tuple[list[str], list[str]]:
    """Texts and labels, from class folders or a table of two columns in either order."""
    if path.is_dir():
        files = sorted(path.glob("*/*"))
        texts = [file.read_bytes().decode(errors="replace") for file in files]
        return texts, [file.parent.name for file in files]
    csv.field_size_limit(2**30)
    with path.open(encoding="utf-8", newline="") as file:
        if path.suffix == ".csv":
            rows = list(csv.reader(file))[1:]
        else:
            rows = [re.sub(r"[\r\n]+$", "", line).split("\t") for line in file]
    columns = map(list, zip(*rows, strict=True))
    labels, texts = sorted(columns, key=lambda column: len(set(column[:5000])))
    return texts, labels


def segment(way: str, texts: list[str]) -> list[str]:
    if way == "jieba":
        import jieba

        return [" ".join(jieba.cut(text)) for text in texts]
    if way == "rjieba":
        import rjieba

        def cut(start: int) -> list[str]:
            return [" ".join(rjieba.cut(text)) for text in texts[start : start + 200]]

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            return [text for part in pool.map(cut, range(0, len(texts), 200)) for text in part]
    return texts


def pipeline(jobs: int | None) -> Any:
    knn = KNeighborsClassifier(15, weights="distance", metric="cosine", n_jobs=jobs)
    return Pipeline(
        [
            ("count", CountVectorizer(token_pattern=WORD)),
            ("select", SelectKBest(chi2, k=4000)),
            ("weigh", TfidfTransformer(sublinear_tf=True)),
            ("classify", knn),
        ]
    )


def main(way: str, train: str, test: str) -> None:
    (texts, labels), (new_texts, truth) = read(Path(train)), read(Path(test))
    model = pipeline(None if way == "jieba" else -1).fit(segment(way, texts), labels)
    predicted = model.predict(segment(way, new_texts))
    macro_f1 = f1_score(truth, predicted, average="macro")
    print(json.dumps({"accuracy": accuracy_score(truth, predicted), "macro_f1": macro_f1}))


if __name__ == "__main__":
    main(*sys.argv[1:])
