"""Opening a source for the executors to read: Parquet, CSV, JSON Lines or a Spark DataFrame."""

import os
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from pyspark.sql import Column, DataFrame, SparkSession, types
from pyspark.sql import functions as fn

from sqlfs.errors import SourceError
from sqlfs.sources.delimited import SPELLED
from sqlfs.sources.headers import find_header, unique_names
from sqlfs.sources.intake import Intake
from sqlfs.sources.tables import SAMPLE_ROWS
from sqlfs.spark.engine import local_url

FORMATS = {
    ".parquet": "parquet",
    ".csv": "csv",
    ".tsv": "tsv",
    **dict.fromkeys([".jsonl", ".ndjson", ".json"], "json"),
}
#: With a larger share of undecodable characters than this, the encoding is the wrong one.
MOST_DAMAGE = 0.01


class Grid(NamedTuple):
    """A table whose rows are (file, split, cells): where a row stands, and its cells as text."""

    name: str
    rows: DataFrame
    columns: list[str]
    header_rows: int = 0

    def sample(self) -> list[list[str]]:
        return [row.cells for row in self.rows.select("cells").take(SAMPLE_ROWS)]


def open_frame(session: SparkSession, frame: DataFrame) -> Grid:
    """A frame of the user's session. A global view is the way from one session to another."""
    view = f"sqlfs_{os.urandom(6).hex()}"
    frame.toDF(*map(str, range(len(frame.columns)))).createGlobalTempView(view)
    try:
        rows = session.table(f"global_temp.{view}")
    finally:
        session.catalog.dropGlobalTempView(view)
    placed = rows.select(fn.lit("frame"), fn.spark_partition_id().cast("long"), "*")
    return Grid("frame", _as_text(placed), unique_names(frame.columns, len(frame.columns)))


def open_path(session: SparkSession, source: str, intake: Intake) -> Grid:
    """A file, a folder of files of one kind, a pattern, or the URL of any of those."""
    url = local_url(Path(source)) if Path(source).exists() else source
    listing = session.read.format("binaryFile").option("recursiveFileLookup", True).load(url)
    kinds = {_format(file) for file in listing.inputFiles()}
    if len(kinds) != 1 or None in kinds:
        raise SourceError(
            f"Spark reads Parquet, CSV or JSON Lines, in files of one kind that are named for it, "
            f"and {source} is not that. Convert it, or pass a Spark DataFrame."
        )
    encoding = intake.reading.encoding
    reader = session.read.options(mode="FAILFAST", **{"encoding": encoding} if encoding else {})
    if kinds == {"parquet"}:
        return _grid(source, reader.parquet(url))
    if kinds == {"json"}:
        return _decodable(_grid(source, reader.json(url, primitivesAsString=True)))
    delimiter = intake.reading.delimiter or ("\t" if kinds == {"tsv"} else ",")
    reader.options(sep=SPELLED.get(delimiter, delimiter), escape='"', multiLine=True)
    reader.options(unescapedQuoteHandling="RAISE_ERROR")
    bare = _decodable(_grid(source, reader.csv(url)))
    header = find_header(source, sample, intake) if (sample := bare.sample()) else None
    if header is None:
        return bare._replace(columns=unique_names((), len(bare.columns)))
    if header > 0:
        raise SourceError(f"{source} has rows above its header. Spark needs them removed.")
    headed = _grid(source, reader.csv(url, header=True, enforceSchema=False))
    return headed._replace(header_rows=1)


def _format(url: str) -> str | None:
    return FORMATS.get(Path(unquote(url).lower().removesuffix(".gz").removesuffix(".bz2")).suffix)


def _grid(name: str, frame: DataFrame) -> Grid:
    placed = frame.select("_metadata.file_path", "_metadata.file_block_start", "*")
    return Grid(name, _as_text(placed), unique_names(frame.columns, len(frame.columns)))


def _decodable(grid: Grid) -> Grid:
    """Spark does not detect encodings, and puts U+FFFD for the bytes that it cannot decode."""
    text = "".join(cell for row in grid.sample() for cell in row)
    if text.count("\ufffd") > MOST_DAMAGE * len(text):
        raise SourceError(f"{grid.name} is in another encoding. Give --encoding, such as gb18030.")
    return grid


def _as_text(placed: DataFrame) -> DataFrame:
    """Going by position spares names with dots in them, or names that repeat."""
    placed = placed.toDF("file", "split", *(f"cell{n}" for n in range(len(placed.columns) - 2)))
    cells = (_cell(placed[each.name], each.dataType) for each in placed.schema.fields[2:])
    return placed.select("file", "split", fn.array(*cells).alias("cells"))


def _cell(column: Column, kind: types.DataType) -> Column:
    match kind:
        case types.ArrayType() | types.MapType() | types.StructType():
            column = fn.to_json(column)
        case types.DoubleType() | types.FloatType():
            column = fn.regexp_replace(column.cast("string"), r"\.0$|^NaN$", "")
    return fn.coalesce(
        fn.replace(fn.make_valid_utf8(column.cast("string")), fn.lit("\0")), fn.lit("")
    )
