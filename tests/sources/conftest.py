import pytest

from sqlfs.settings import Layout, Reading
from sqlfs.sources.reader import Reader


class Read:
    """A reader, run to its end."""

    def __init__(self, *sources, labelled=True, remembered=None, keep_cells=False, **options):
        reader = Reader(sources, Reading(**options), labelled, remembered or Layout(), keep_cells)
        self.documents = list(reader)
        self.names = [document.name for document in self.documents]
        self.texts = [document.text for document in self.documents]
        self.pairs = [(document.text, document.label) for document in self.documents]
        self.skipped = [(skip.name, skip.reason) for skip in reader.skipped]
        self.notes, self.columns = reader.notes, reader.columns


@pytest.fixture
def read():
    return Read


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def pairs():
    return [
        ("球队在主场赢得了比赛，球迷非常高兴", "体育"),
        ("教练认为这场比赛的防守还需要加强", "体育"),
        ("银行宣布下调贷款利率，股票市场上涨", "财经"),
        ("公司发布年度报告，股票价格有所下跌", "财经"),
    ]


@pytest.fixture
def body(pairs):
    """The pairs as the rows of a CSV."""
    return "".join(f"{text},{label}\n" for text, label in pairs)
