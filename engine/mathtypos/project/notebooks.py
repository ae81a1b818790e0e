"""The Markdown cells of a Jupyter notebook."""

from __future__ import annotations

import json

from mathtypos.project.json_text import JoinedStrings, elements, members, next_value


class NotANotebookError(ValueError):
    """The text is not a notebook that we can read."""


def markdown_cells(text: str) -> dict[int, JoinedStrings]:
    """The source of each Markdown cell, by its number among all cells, from 1."""
    cells = _cells(text)
    if not cells:
        return {}
    starts = elements(text, members(text, next_value(text))["cells"])
    sources = {}
    for number, (cell, start) in enumerate(zip(cells, starts, strict=True), start=1):
        if not isinstance(cell, dict):
            raise NotANotebookError(f"cell {number} is not an object")
        if cell.get("cell_type") != "markdown" or not (source := cell.get("source")):
            continue
        source_start = members(text, start)["source"]
        if isinstance(source, str):
            sources[number] = JoinedStrings(text, [source_start])
        elif isinstance(source, list) and all(isinstance(line, str) for line in source):
            sources[number] = JoinedStrings(text, elements(text, source_start))
        else:
            raise NotANotebookError(f"the source of cell {number} is not text")
    return sources


def _cells(text: str) -> list[object]:
    # A notebook that was just created can be an empty file.
    if not text.strip():
        return []
    try:
        notebook = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise NotANotebookError(f"it is not valid JSON: {error}") from None
    cells = notebook.get("cells") if isinstance(notebook, dict) else None
    if not isinstance(cells, list):
        raise NotANotebookError('it has no list of "cells", as notebooks of format 4 do')
    return cells
