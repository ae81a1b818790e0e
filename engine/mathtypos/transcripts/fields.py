"""Places inside a record, as users name them: `response.choices[0].text`, `turns[].reply`."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

# The keys and indices that lead from a record to one of its values.
Place = tuple[str | int, ...]

_STEP = re.compile(r"\[([^\]]*)\]|([^.\[]+)")
_INDEX = re.compile(r"-?[0-9]{1,9}")
_EVERY = ("", "*")


def find(record: Any, field: str) -> list[tuple[Place, Any]]:
    """Every value that `field` names. A key applied to a list is applied to each of its items."""
    if isinstance(record, dict) and field in record:
        return [((field,), record[field])]
    return list(_follow(record, _steps(field), ()))


def first(record: Any, *fields: str) -> Any:
    """The first value other than null under any of `fields`."""
    for field in fields:
        for _, value in find(record, field):
            if value is not None:
                return value
    return None


def spell(place: Place) -> str:
    return "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in place).removeprefix(".")


def names_in(value: Any, prefix: str = "", depth: int = 4) -> Iterator[str]:
    """The fields of a record, spelled so that `find` takes them."""
    if depth and value and isinstance(value, dict):
        for key, item in value.items():
            yield from names_in(item, f"{prefix}.{key}" if prefix else str(key), depth - 1)
    elif depth and value and isinstance(value, list):
        yield from names_in(value[0], prefix + "[]", depth - 1)
    elif prefix:
        yield prefix


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)


def loosely(key: object) -> str:
    """A key as people retype it in a spreadsheet: `Model Output` is `model_output`."""
    return re.sub(r"[\s-]+", "_", str(key).strip().lower())


@lru_cache(maxsize=256)
def _steps(field: str) -> tuple[str, ...]:
    return tuple(key or inside.strip("'\"") for inside, key in _STEP.findall(field))


def _follow(value: Any, steps: tuple[str, ...], place: Place) -> Iterator[tuple[Place, Any]]:
    if not steps:
        yield place, value
        return
    step, rest = steps[0], steps[1:]
    if isinstance(value, dict):
        for key in _keys_matching(value, step):
            yield from _follow(value[key], rest, (*place, key))
    elif isinstance(value, list):
        if not _INDEX.fullmatch(step):
            for index, item in enumerate(value):
                yield from _follow(item, rest if step in _EVERY else steps, (*place, index))
        elif -len(value) <= int(step) < len(value):
            index = int(step) % len(value)
            yield from _follow(value[index], rest, (*place, index))


def _keys_matching(value: dict[str, Any], step: str) -> list[str]:
    if step in value:
        return [step]
    if step in _EVERY:
        return list(value)
    wanted = loosely(step)
    return [key for key in value if loosely(key) == wanted][:1]


@lru_cache(maxsize=256)
def spelled_as(keys: tuple[str, ...], names: tuple[str, ...]) -> str | None:
    """The key that is a loose spelling of the first of `names` to have one."""
    spelled = {loosely(key): key for key in keys}
    return next((spelled[name] for name in names if name in spelled), None)
