"""Small corpora, and ways to draw more."""

import csv
import random
import tempfile
from contextlib import contextmanager
from pathlib import Path

from hypothesis import strategies as st

from sqlfs import Warehouse

EXAMPLE = {
    "C1/0": "眼睛 明亮 健康 身体 发达",
    "C1/1": "高大 身材 胳膊 勇猛 四肢",
    "C1/2": "胳膊 健康 身体 高大 健康",
    "C2/3": "美国 很 发达",
    "C2/4": "美国 经济 富强",
    "C2/5": "日本 富强 科技 发达",
}

MARKUP = "</script><img/src=x/onerror=alert(1)>"
LINK = "<a/href=//x>&amp;<b>"

texts = st.lists(st.sampled_from("abcdefghij"), max_size=8).map(" ".join)


@st.composite
def corpora(draw):
    """(text, class) pairs with ties, a one-document class, and either an empty document or a term
    that is in every document.
    """
    rows = draw(st.lists(st.tuples(texts, st.sampled_from("ABC")), min_size=4, max_size=25))
    rows += [("a b", "A"), ("a b", "B"), ("b c k", "lone")]
    if draw(st.booleans()):
        return [(f"{text} every", label) for text, label in rows]
    return [*rows, ("", "A")]


@st.composite
def tagged_corpora(draw):
    """(text, classes) pairs with negative examples, and a term that only those have."""
    labels = st.lists(st.sampled_from("ABCD"), unique=True)
    rows = draw(st.lists(st.tuples(texts, labels), min_size=4, max_size=25))
    return [*rows, ("a b", ["A", "B"]), ("b c k", ["lone"]), ("a z", []), ("", ["A"])]


def tagged(size, seed=0, classes="ABCDEFGHIJK", negatives=0.0):
    """Documents with one to three classes of uneven sizes, and a few words of each."""
    rng = random.Random(seed)
    rows = []
    for _ in range(size):
        count = 0 if rng.random() < negatives else rng.randint(1, 3)
        labels = sorted({*rng.choices(classes, range(len(classes), 0, -1), k=count)})
        topics = [label.lower() for label in labels for _ in range(rng.randint(1, 3))] + ["w"] * 5
        words = [f"{topic}{int(rng.paretovariate(0.6)) % 60}" for topic in topics]
        rows.append((" ".join(rng.sample(words, len(words))), labels))
    return rows


def topical(size, seed=0, classes="ABC", length=12, own=0.4):
    """Documents that draw a share of their words from their own class's."""
    rng = random.Random(seed)

    def word(label):
        topic = label.lower() if rng.random() < own else "w"
        return f"{topic}{int(rng.paretovariate(0.5)) % 200}"

    labels = [classes[index % len(classes)] for index in range(size)]
    return [(" ".join(word(label) for _ in range(length)), label) for label in labels]


@contextmanager
def loaded(rows, **options):
    with tempfile.TemporaryDirectory() as folder:
        warehouse = Warehouse(Path(folder, "w.duckdb"))
        warehouse.load(rows, **options)
        yield warehouse


def write_csv(path, rows, header=("text", "label")):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    return path


def contents(warehouse):
    """All that a warehouse knows, in a form that does not depend on the documents' numbers."""
    queries = (
        "select name, class, text from documents",
        "select name, c.class from doc_classes c left join documents using (doc)",
        "select name, t.class, term, count from term_doc t left join documents using (doc)",
        "select name, term, round(weight, 9) from vectors join documents using (doc)",
        "select term, rank, round(score, 9) from features",
        "from term_class",
        "from terms",
        "from classes",
        "from settings",
    )
    return [warehouse.query(f"{sql} order by all").rows for sql in queries]
