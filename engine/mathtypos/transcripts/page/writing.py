"""Puts the page together. Transcripts reach it only as JSON data, and other text only escaped."""

from __future__ import annotations

import json
from base64 import b64encode
from collections import Counter
from collections.abc import Iterator, Sequence
from hashlib import sha256
from importlib.resources import files
from typing import IO

from jinja2 import Environment, StrictUndefined

import mathtypos
from mathtypos.transcripts.batches import Problem
from mathtypos.transcripts.page.typesetting import Formulas
from mathtypos.transcripts.summary import Summary, counted, share, slips_per_claim

_MAX_BARS = 8
_SCRIPTS = ("transcript.js", "browse.js")


def write_page(
    file: IO[bytes],
    summary: Summary,
    records: Sequence[str],
    inputs: Sequence[str],
    problems: Sequence[Problem],
    grouped_by: str | None,
) -> None:
    script, style = "\n".join(map(_asset, _SCRIPTS)), _asset("page.css")
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    pieces = environment.from_string(_asset("page.html")).generate(
        version=mathtypos.__version__,
        inputs=inputs,
        summary=summary,
        total=summary.total(),
        rules=summary.commonest_rules()[:_MAX_BARS],
        groups=summary.largest_groups(_MAX_BARS) if grouped_by else [],
        grouped_by=grouped_by,
        problems=problems,
        shown=Counter(json.loads(record)["status"] for record in records),
        data=_data(records),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        style=style,
        share=share,
        counted=counted,
        slips_per_claim=slips_per_claim,
    )
    for piece in pieces:
        file.write(piece.encode("utf-8", "backslashreplace"))


def _asset(name: str) -> str:
    return (files("mathtypos.transcripts.page") / name).read_text(encoding="utf-8")


def _data(records: Sequence[str]) -> Iterator[str]:
    """JSON with no `<` in it, so that nothing can end the element that holds it."""
    return (piece.replace("<", "\\u003c") for piece in _json(records))


def _json(records: Sequence[str]) -> Iterator[str]:
    formulas = Formulas()
    # If not all the math can be typeset, the math beside slips matters most.
    for record in map(json.loads, records):
        for passage in record["passages"]:
            for slip in passage["slips"]:
                list(formulas.spans_in(passage["text"][max(0, slip["start"] - 200) : slip["end"] + 200]))
    yield '{"records":['
    for index, record in enumerate(map(json.loads, records)):
        for passage in record["passages"]:
            passage["math"] = list(formulas.spans_in(passage["text"]))
            for slip in passage["slips"]:
                slip["math"] = list(formulas.spans_in_proof(slip["message"]))
        yield "," * bool(index) + json.dumps(record, separators=(",", ":"))
    yield f'],"ranOut":{json.dumps(formulas.ran_out)},"formulas":['
    for index, tree in enumerate(formulas.trees):
        yield "," * bool(index) + tree
    yield "]}"
