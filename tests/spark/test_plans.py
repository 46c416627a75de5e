"""Nothing that grows with the corpus or the vocabulary has to meet in one partition."""

import re

import pytest

pytest.importorskip("pyspark", reason="needs the extra `spark`, and Java")

from sqlfs.spark import SparkWarehouse
from sqlfs.spark.engine import SparkEngine

SMALL_TABLES = {"classes", "settings", "features", "best", "memory.trials", "memory.splits"}
#: The linear method learns from a sample of a bounded size.
SAMPLED = {"linear_documents", "linear_terms", "internal.linear_classes"}
#: A partition by any of these is a small part of the whole.
FINE_KEYS = {"term", "doc", "query", "feature"}


def children(node):
    found = node.children()
    return [found.apply(index) for index in range(found.size())]


def names(expressions):
    return set(re.findall(r"(\w+)#\d", expressions.mkString(" ")))


def is_large(node):
    """Whether a step of an optimised plan can give more rows than some classes, K or splits."""
    match node.nodeName():
        case "LogicalRelation":
            location = node.relation().location().rootPaths().mkString()
            table = re.search(r"/tables/([\w.]+)-", location)
            return not (table and table[1] in SMALL_TABLES)
        case "Aggregate" if not names(node.groupingExpressions()) & FINE_KEYS:
            return False
        case "GlobalLimit":
            return False
        case "WindowGroupLimit" if not names(node.partitionSpec()) & FINE_KEYS:
            return False
    return any(map(is_large, children(node)))


def funnels(node):
    """The windows that would gather a large input in a few partitions."""
    found = [funnel for child in children(node) for funnel in funnels(child)]
    is_coarse = node.nodeName() == "Window" and not names(node.partitionSpec()) & FINE_KEYS
    return [*found, node.simpleString(20)] if is_coarse and is_large(node) else found


def plan(frame):
    return frame._jdf.queryExecution().optimizedPlan()


def test_an_uncut_ranking_is_noticed(on_spark):
    with on_spark._engine() as engine:
        engine.table("terms")
        ranks = engine.session.sql("select row_number() over (order by docs) as rank from terms")
        assert funnels(plan(ranks))
        assert not funnels(plan(ranks.where("rank <= 20000")))


def test_no_job_gathers_a_large_table(spark, corpus, tmp_path, monkeypatch):
    write, found = SparkEngine.write, {}

    def inspect_and_write(engine, table, frame):
        found.setdefault(table, []).extend(funnels(plan(frame)))
        write(engine, table, frame)

    monkeypatch.setattr(SparkEngine, "write", inspect_and_write)
    warehouse = SparkWarehouse(tmp_path / "folder", spark)
    warehouse.load(corpus / "train.csv")
    warehouse.top(metric="chi2_avg", top=5000)
    warehouse.classify(corpus / "test.csv", method="bayes", output=tmp_path / "answers")
    assert {"term_doc", "features", "best", "memory.answer_neighbors"} <= found.keys()
    assert not {
        table: windows for table, windows in found.items() if windows and table not in SAMPLED
    }
