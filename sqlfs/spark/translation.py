"""From the DuckDB SQL in `sql/` to Spark SQL: values are bound, and macros inlined."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, ClassVar

import duckdb
import sqlglot
from sqlglot import exp
from sqlglot.generators.spark import SparkGenerator

from sqlfs.db import manifest
from sqlfs.errors import SqlfsError


@cache
def statements(file: str, is_multi_label: bool = False) -> list[exp.Expr]:
    """A file's statements, or those of its twin in `sql/spark`.

    Those that alter a table are left out: Parquet keeps no comments, and gains columns when read.
    """
    twin = manifest.ROOT / "spark" / f"{file.rpartition('/')[2]}.sql"
    text = (
        twin.read_text(encoding="utf-8") if twin.is_file() else manifest.text(file, is_multi_label)
    )
    found = duckdb.extract_statements(text)
    return [parse(each.query) for each in found if each.type != duckdb.StatementType.ALTER]


def parse(sql: str) -> exp.Expr:
    return sqlglot.parse_one(sql, "duckdb")


def relation_name(table: exp.Table | str) -> str:
    """A relation's name with its schema, unless that is `main`."""
    table = exp.to_table(table)
    return table.name if table.db in ("", "main") else f"{table.db}.{table.name}"


def view_name(relation: str) -> str:
    """Temporary views have no schemas, so `internal.idf` is `internal__idf`."""
    return relation.replace(".", "__")


def standing_alone(cte: exp.CTE) -> exp.Expr:
    """A CTE's query, inside all the CTEs that it can see."""
    query: exp.Expr = cte.this.copy()
    node: exp.Expr = cte
    while parent := node.parent:
        clause = parent if isinstance(parent, exp.With) else parent.args.get("with_")
        if clause and clause is not node:
            seen = clause.expressions[: node.index] if clause is parent else clause.expressions
            query = exp.select("*").from_(exp.Subquery(this=query))
            query.set("with_", exp.With(expressions=[e.copy() for e in seen]) if seen else None)
        node = parent
    return query


def spark_sql(query: exp.Expr) -> str:
    """An expanded query as Spark's text. What sqlglot knows it cannot carry over is an error."""
    query = query.copy()
    for node in reversed(list(query.walk())):
        if (portable := _portable(node)) is not node:
            node.replace(portable)
    writer = _Writer(dialect="spark", comments=False, unsupported_level=sqlglot.ErrorLevel.RAISE)
    return writer.generate(query, copy=False)


class _Writer(SparkGenerator):
    # sqlglot would lift every CTE to the top, where those of two inlined macros would collide.
    EXPRESSIONS_WITHOUT_NESTED_CTES: ClassVar[set[type[exp.Expr]]] = set()


@dataclass
class Macros:
    """The macros defined so far, each as its parameters and its body."""

    _defined: dict[str, tuple[list[str], exp.Expr]] = field(default_factory=dict)

    def define(self, statement: exp.Create) -> None:
        parameters = [parameter.name for parameter in statement.this.expressions]
        self._defined[relation_name(statement.this.this)] = parameters, statement.expression

    def expand(self, query: exp.Expr, values: Mapping[str, Any]) -> exp.Expr:
        """A copy of a query with no `$value`, macro or `query_table` left in it."""
        query = query.copy()
        for placeholder in list(query.find_all(exp.Placeholder)):
            placeholder.replace(_literal(values[placeholder.name]))
        return self._inline(query)

    def _inline(self, tree: exp.Expr) -> exp.Expr:
        """Innermost calls go first, so that an argument is expanded once however often used."""
        for call in reversed(list(tree.find_all(exp.Anonymous))):
            site, name = _call_site(call)
            if name == "query_table":
                inlined: exp.Expr = exp.to_table(call.expressions[0].name)
            elif name in self._defined:
                body = self._inline(self._substitute(name, call.expressions))
                inlined = exp.Subquery(this=body) if isinstance(site, exp.Table) else _atom(body)
            elif name.startswith("internal."):
                raise SqlfsError(f"The macro {name} is used before it is defined.")
            else:
                continue
            if isinstance(site, exp.Table):
                inlined.set("alias", site.args.get("alias"))
            tree = inlined if site is tree else tree
            site.replace(inlined)
        return tree

    def _substitute(self, name: str, arguments: list[exp.Expr]) -> exp.Expr:
        """As in DuckDB, a parameter hides a column of its name, unless that is qualified."""
        parameters, body = self._defined[name]
        given = dict(zip(parameters, arguments, strict=True))
        body = body.copy()
        for column in list(body.find_all(exp.Column)):
            if not column.table and column.name in given:
                column.replace(_atom(given[column.name].copy()))
        return body


def _call_site(call: exp.Anonymous) -> tuple[exp.Expr, str]:
    """The node that a call takes up, with its schema and alias, and the name that it calls."""
    parent, name = call.parent, call.name.lower()
    if isinstance(parent, exp.Table):
        return parent, f"{parent.db}.{name}" if parent.db else name
    if isinstance(parent, exp.Dot) and parent.expression is call:
        return parent, f"{parent.this.name}.{name}"
    return call, name


def _atom(node: exp.Expr) -> exp.Expr:
    """An expression that keeps its meaning wherever it is pasted."""
    is_operation = isinstance(node, exp.Binary | exp.Unary | exp.Predicate)
    return exp.Paren(this=node) if is_operation and not isinstance(node, exp.Paren) else node


def _literal(value: Any) -> exp.Expr:
    if isinstance(value, float):
        # Spark reads 0.5 as a decimal, and 5e-1 as a double.
        return exp.Literal.number(f"{value:.17e}")
    return exp.convert(value)


def _portable(node: exp.Expr) -> exp.Expr:
    """Mend what sqlglot leaves to fail on Spark, or to mean something else there."""
    match node:
        case exp.Table():
            name = view_name(relation_name(node))
            return exp.Table(this=exp.to_identifier(name), alias=node.args.get("alias"))
        case exp.CTE():
            node.set("materialized", None)
        case exp.Select() if (limit := node.args.get("limit")) and limit.find(exp.Null):
            node.set("limit", None)
        case exp.Select() if len(lists := _unnested(node)) > 1:
            # DuckDB takes several lists side by side, where Spark would pair each with each.
            zipped = _call("inline", _call("arrays_zip", *(each.this.this for each in lists)))
            lists[0].replace(exp.Aliases(this=zipped, expressions=[e.args["alias"] for e in lists]))
            for each in lists[1:]:
                each.pop()
        case exp.Bracket():
            return _call("try_element_at", node.this, *node.expressions)
        case exp.Anonymous(name="list_extract"):
            items, place = node.expressions
            return _call("try_element_at", items, exp.cast(place, "int"))
        case exp.Split(expression=exp.Literal(name="")):
            # sqlglot would quote it as a pattern, which also matches at the text's end.
            return _call("split", node.this, node.expression)
        case exp.Concat():
            texts = (exp.cast(part, "text") for part in node.expressions)
            return _call("concat_ws", exp.Literal.string(""), *texts)
        case exp.Min() if count := node.args.get("count"):
            return _call("min_by", node.this, node.this.copy(), count)
    return node


def _unnested(select: exp.Select) -> list[exp.Expr]:
    return [each for each in select.expressions if isinstance(each.unalias(), exp.Explode)]


def _call(function: str, *arguments: exp.Expr) -> exp.Expr:
    return exp.Anonymous(this=function, expressions=list(arguments))
