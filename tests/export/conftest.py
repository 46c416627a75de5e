import pytest

from sqlfs import Warehouse

MARKUP = "</script><img/src=x/onerror=alert(1)>"
LINK = "<a/href=//x>&amp;<b>"


@pytest.fixture(scope="session")
def pets(tmp_path_factory):
    """Eight documents with saved runs, to be read only. Just the texts say `A Secret`."""
    folder = tmp_path_factory.mktemp("pets")
    texts = {
        "猫": ["喵 鱼 鱼", "喵 鱼 睡", "喵 睡", "喵 骨头"],
        "狗": ["汪 骨头", "汪 骨头 睡", "汪 跑", "汪 跑"],
    }
    rows = [f"{text} A Secret,{name},Owner Li" for name in texts for text in texts[name]]
    (folder / "pets.csv").write_text("\n".join(["text,class,owner", *rows]), encoding="utf-8")
    warehouse = Warehouse(folder / "pets.duckdb")
    warehouse.load(folder / "pets.csv", text_columns="text", class_column="class", han_only=True)
    tests = [("喵 A Secret", "猫"), ("汪 汪 A Secret", "猫"), ("汪 跑", "狗"), ("鸟", "狗")]
    warehouse.evaluate(tests, save="test")
    warehouse.tune(tests, metric="ig", top=[2, 4], k=3, method=["knn", "bayes"], save="grid")
    warehouse.audit(folds=2, save="audit")
    return warehouse


@pytest.fixture(scope="session")
def hostile(tmp_path_factory):
    """Classes and terms that a browser, a spreadsheet, a terminal or a file system might obey."""
    warehouse = Warehouse(tmp_path_factory.mktemp("hostile") / "hostile.duckdb")
    names = [MARKUP, LINK, "=cmd()", "../x", "a/b", "A/B", "\x1b[2Jcon", "classes", "中文"]
    warehouse.load([(f"{name} all", name) for name in names] * 2, tokenizer="whitespace")
    warehouse.evaluate([(MARKUP, LINK), (LINK, LINK)], save=MARKUP)
    warehouse.audit(folds=2, save=MARKUP)
    return warehouse
