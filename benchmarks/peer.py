"""The pipelines that analysts write today, as a program of its own.

Usage: python -m benchmarks.peer words|ngrams|fasttext|balanced|knn TRAIN TEST
It shares no code with sqlfs, and prints its accuracy and macro-F1 as JSON.
"""

import csv
import json
import os
import random
import re
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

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


def is_chinese(texts: list[str]) -> bool:
    sample = texts[:: len(texts) // 200 + 1]
    return 2 * sum(bool(re.search("[\u4e00-\u9fff]", text)) for text in sample) > len(sample)


def segment(texts: list[str]) -> list[str]:
    import rjieba

    def cut(start: int) -> list[str]:
        return [" ".join(rjieba.cut(text)) for text in texts[start : start + 200]]

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return [text for part in pool.map(cut, range(0, len(texts), 200)) for text in part]


def prepared(texts: list[str]) -> list[str]:
    return segment(texts) if is_chinese(texts) else texts


def linear(way: str, chinese: bool) -> Any:
    """LinearSVC on words or, as `ngrams`, also on pairs of them or on Chinese characters."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline, make_union
    from sklearn.svm import LinearSVC

    longest = 2 if way == "ngrams" and not chinese else 1
    words = TfidfVectorizer(token_pattern=WORD, ngram_range=(1, longest), sublinear_tf=True)
    if way == "ngrams" and chinese:
        characters = TfidfVectorizer(
            analyzer="char", ngram_range=(1, 2), sublinear_tf=True, preprocessor=_unsegmented
        )
        return make_pipeline(make_union(words, characters), LinearSVC(C=0.5))
    return make_pipeline(words, LinearSVC(class_weight="balanced" if way == "balanced" else None))


def _unsegmented(text: str) -> str:
    return text.replace(" ", "").lower()


def knn(jobs: int | None) -> Any:
    from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
    from sklearn.feature_selection import SelectKBest, chi2
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.pipeline import Pipeline

    voters = KNeighborsClassifier(15, weights="distance", metric="cosine", n_jobs=jobs)
    return Pipeline(
        [
            ("count", CountVectorizer(token_pattern=WORD)),
            ("select", SelectKBest(chi2, k=4000)),
            ("weigh", TfidfTransformer(sublinear_tf=True)),
            ("classify", voters),
        ]
    )


def by_fasttext(texts: list[str], labels: list[str], new_texts: list[str]) -> list[str]:
    import fasttext

    def line(text: str) -> str:
        return " ".join(re.findall(WORD, text.lower()))

    names = sorted(set(labels))
    rows = [f"__label__{names.index(y)} {line(x)}\n" for x, y in zip(texts, labels, strict=True)]
    random.Random(0).shuffle(rows)
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "train.txt")).write_text("".join(rows), encoding="utf-8")
        options = {"epoch": 25, "lr": 1, "dim": 32, "thread": os.cpu_count(), "verbose": 0}
        model = fasttext.train_supervised(str(path), **options)
    best, _ = model.predict(list(map(line, new_texts)))
    return [names[int(each[0].removeprefix("__label__"))] for each in best]


def main(way: str, train: str, test: str) -> None:
    (texts, labels), (new_texts, truth) = read(Path(train)), read(Path(test))
    if chinese := is_chinese(texts):
        texts, new_texts = segment(texts), segment(new_texts)
    if way == "fasttext":
        predicted = by_fasttext(texts, labels, new_texts)
    else:
        model = knn(-1) if way == "knn" else linear(way, chinese)
        predicted = model.fit(texts, labels).predict(new_texts).tolist()
    # Not by scikit-learn, whose import fastText should not have to pay for.
    hits = Counter(one for one, other in zip(truth, predicted, strict=True) if one == other)
    f1 = [2 * hits[name] / uses for name, uses in Counter(truth + predicted).items()]
    print(json.dumps({"accuracy": hits.total() / len(truth), "macro_f1": sum(f1) / len(f1)}))


if __name__ == "__main__":
    main(*sys.argv[1:])
