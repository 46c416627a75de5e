"""Declaring an option once: its type, default, limits and help, for Python and the command line."""

import os
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import Field, dataclass, field, fields
from functools import wraps
from typing import Any, Concatenate, Self, get_args

from sqlfs.errors import UsageError

#: The largest count that the SQL's integer columns are sure to hold, also when scaled up.
MAX_COUNT = 50_000_000
COUNT, SHARE = (1, MAX_COUNT), (0, 1)


def option(
    default: Any,
    help: str,
    flag: str | None = None,
    *,
    choices: Collection[str] = (),
    within: tuple[int, int] | None = None,
    metavar: str | None = None,
) -> Any:
    """A field of `Options`. Its flag is its name, unless `flag` gives others, apart by spaces."""
    facts = {"help": help, "flag": flag, "choices": choices, "within": within, "metavar": metavar}
    return field(default=default, metadata=facts)


@dataclass(frozen=True, kw_only=True)
class Options:
    """A group of options, whose values are checked and made plain Python as they come in."""

    def __post_init__(self) -> None:
        for each in fields(self):
            value = getattr(self, each.name)
            if isinstance(each.default, tuple):
                value = tuple(_checked(each, item) for item in as_tuple(value))
            elif value is not None:
                value = _checked(each, value)
            object.__setattr__(self, each.name, value)

    @classmethod
    def given(cls, arguments: Mapping[str, Any]) -> dict[str, Any]:
        """This group's part of a call's arguments. None means not given."""
        names = (each.name for each in fields(cls))
        return {name: arguments[name] for name in names if arguments.get(name) is not None}

    @classmethod
    def of(cls, arguments: Mapping[str, Any]) -> Self:
        return cls(**cls.given(arguments))


def flag_of(option: Field[Any]) -> str:
    return str(option.metadata.get("flag") or "--" + option.name.replace("_", "-"))


def type_of(option: Field[Any]) -> Any:
    """The type of an option's value or of each of its items, or None if it can have several."""
    kinds = set(get_args(option.type) or [option.type]) - {type(None), ...}
    return kinds.pop() if len(kinds) == 1 else None


def signature_of[**Parameters, Returned](
    method: Callable[Concatenate[Any, Parameters], Returned],
) -> Callable[[Callable[..., Returned]], Callable[Concatenate[Any, Parameters], Returned]]:
    """Give a method that passes its options on the keywords and docstring of the one it calls."""
    return wraps(method)


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    """Refuse a value that is not one of the choices, and list the first of them."""
    if value not in choices:
        listed = ", ".join(list(choices)[:30]) + (", ..." if len(choices) > 30 else "")
        raise UsageError(f"Unknown {name} '{value}'. Choose from: {listed or '(none)'}.")


def as_tuple(value: Any) -> tuple[Any, ...]:
    """Several values from one, from a collection, or from a mapping as its pairs."""
    if isinstance(value, Mapping):
        return tuple(value.items())
    if isinstance(value, Iterable) and not isinstance(value, str):
        return tuple(value)
    return (value,)


def _checked(option: Field[Any], value: Any) -> Any:
    kind = type_of(option)
    try:
        plain = _converted(value, kind)
    except TypeError, ValueError, OverflowError:
        wanted = "a whole number" if kind is int else "a number" if kind is float else "text"
        raise UsageError(f"{flag_of(option)} takes {wanted}, not {value!r}.") from None
    if choices := option.metadata.get("choices"):
        check_choice(option.name, plain, choices)
    if (within := option.metadata.get("within")) and not within[0] <= plain <= within[1]:
        least, most = within
        raise UsageError(f"{flag_of(option)} must be from {least} to {most:,}, not {plain}.")
    return plain


def _converted(value: Any, kind: Any) -> Any:
    if kind == tuple[str, str]:
        return tuple(map(str, value))
    if kind is int and int(value) != float(value):
        raise ValueError(value)
    if kind is str and isinstance(value, os.PathLike):
        return os.fspath(value)
    return kind(value) if kind in (str, int, float, bool) else value
