"""Keystroke to diagnostics in a 1 MB document, and memory over 10,000 edits, against an empty pygls server.

Run: python -m evals.benchmarks.server [CORPUS_FOLDER]

Without a corpus, the document is generated. The servers take turns, so that a busy moment slows all.
"""

from __future__ import annotations

import json
import os
import platform
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

import psutil

RESULTS = Path(__file__).parents[1] / "results" / "server.json"
LARGE, SMALL = 1_000_000, 10_000
KEYSTROKES = {"empty": 200, "rust": 200, "python": 20}
EDITS, WARM_UP_EDITS = 10_000, 1_000
TARGETS = {"p95_ratio": 3, "memory_ratio": 2}
CORPORA = ("markdown-docs", "gsm8k", "processbench")

EMPTY_SERVER = """
from lsprotocol import types
from pygls.lsp.server import LanguageServer

server = LanguageServer("empty", "0")

def publish(params):
    uri, version = params.text_document.uri, params.text_document.version
    server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, [], version))

server.feature(types.TEXT_DOCUMENT_DID_OPEN)(lambda params: publish(params))
server.feature(types.TEXT_DOCUMENT_DID_CHANGE)(lambda params: publish(params))
server.start_io()
"""


class Typist:
    """Types into one document of one server, waiting for the diagnostics of each version."""

    def __init__(self, process: subprocess.Popen[bytes], uri: str, text: str) -> None:
        assert process.stdin and process.stdout
        self._input: IO[bytes] = process.stdin
        self._output: IO[bytes] = process.stdout
        self._pid, self._uri, self._version = process.pid, uri, 0
        self._line = text.count("\n") // 2
        self._send("initialize", {"capabilities": {}}, id=0)
        self._read()
        self._send("initialized", {})
        item = {"uri": uri, "languageId": "markdown", "version": 0, "text": text}
        self._send("textDocument/didOpen", {"textDocument": item})
        self.findings = len(self._diagnostics())

    def keystroke(self) -> float:
        """Type or delete a letter in the middle of the document. Returns the milliseconds it took."""
        self._version += 1
        deleting = self._version % 2 == 0
        start, end = ({"line": self._line, "character": column} for column in (0, int(deleting)))
        change = {"range": {"start": start, "end": end}, "text": "" if deleting else "a"}
        document = {"uri": self._uri, "version": self._version}
        started = time.perf_counter()
        self._send("textDocument/didChange", {"textDocument": document, "contentChanges": [change]})
        self._diagnostics()
        return (time.perf_counter() - started) * 1000

    def megabytes(self) -> float:
        return round(float(psutil.Process(self._pid).memory_info().rss) / 1e6, 1)

    def _send(self, method: str, params: object, **more: object) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self._input.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self._input.flush()

    def _read(self) -> Any:
        header = self._output.readline()
        if not header:
            raise SystemExit("A server has ended early.")
        while self._output.readline().strip():
            pass
        return json.loads(self._output.read(int(header.split(b":")[1])))

    def _diagnostics(self) -> Any:
        while (params := self._read().get("params", {})).get("version") != self._version:
            pass
        return params["diagnostics"]


@contextmanager
def typists(text: str) -> Iterator[dict[str, Typist]]:
    with ExitStack() as stack:
        uri = Path(stack.enter_context(TemporaryDirectory()), "book.md").as_uri()
        started = {}
        for name in KEYSTROKES:
            program = ("-c", EMPTY_SERVER) if name == "empty" else ("-m", "mathtypos_ls")
            command = [sys.executable, *program]
            environment = os.environ | {"MATHTYPOS_BACKEND": name}
            process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment
            )
            started[name] = Typist(stack.enter_context(process), uri, text)
        yield started


def measure_keystrokes(text: str) -> dict[str, dict[str, float]]:
    times: dict[str, list[float]] = {name: [] for name in KEYSTROKES}
    rounds = max(KEYSTROKES.values())
    with typists(text) as servers:
        for number in range(rounds):
            for name, typist in servers.items():
                if number % (rounds // KEYSTROKES[name]) == 0:
                    times[name].append(typist.keystroke())
        p95 = {
            name: statistics.quantiles(taken, n=20, method="inclusive")[-1] for name, taken in times.items()
        }
        return {
            name: {
                "findings": typist.findings,
                "median_ms": round(statistics.median(times[name]), 1),
                "p95_ms": round(p95[name], 1),
                "p95_ratio": round(p95[name] / p95["empty"], 2),
                "megabytes": typist.megabytes(),
            }
            for name, typist in servers.items()
        }


def measure_memory(text: str) -> dict[str, dict[str, float]]:
    figures = {}
    with typists(text) as servers:
        for name, typist in servers.items():
            for edit in range(1, EDITS + 1):
                typist.keystroke()
                if edit == WARM_UP_EDITS:
                    figures[name] = {"warm_megabytes": typist.megabytes()}
            figures[name]["final_megabytes"] = typist.megabytes()
    for each in figures.values():
        each["memory_ratio"] = round(each["final_megabytes"] / figures["empty"]["final_megabytes"], 2)
    return figures


def generated_paragraphs() -> Iterator[str]:
    """A workbook: prose, with a sum in each paragraph and a slip in one of a hundred."""
    rng = random.Random(0)
    while True:
        rows, seats = rng.randint(11, 99), rng.randint(11, 99)
        total = rows * seats + (rng.random() < 0.01)
        yield (
            "The hall is booked for the evening, and the caretaker asks how many chairs to set out.\n"
            f"There are {rows} rows of {seats}, which makes {rows} × {seats} = {total} chairs in all.\n"
            "Those that are left over go back to the store room before the doors open."
        )


def corpus_texts(file: Path) -> Iterator[str]:
    with file.open(encoding="utf-8") as lines:
        yield from cycle(json.loads(line)["text"] for line in lines)


def document_of(parts: Iterator[str], size: int) -> str:
    chosen: list[str] = []
    while size > 0:
        chosen.append(next(parts)[:size])
        size -= len(chosen[-1]) + 2
    return "\n\n".join(chosen)


def main() -> None:
    sources = {"generated": generated_paragraphs()}
    if len(sys.argv) > 1:
        sources |= {name: corpus_texts(Path(sys.argv[1], f"{name}.jsonl")) for name in CORPORA}
    keystrokes = {name: measure_keystrokes(document_of(parts, LARGE)) for name, parts in sources.items()}
    memory = measure_memory(document_of(generated_paragraphs(), SMALL))
    for title, servers in (*keystrokes.items(), (f"{EDITS} edits", memory)):
        for name, figures in servers.items():
            print(f"{title:14} {name:7}", *(f"{key} {value}" for key, value in figures.items()), sep="  ")
    result = {
        "python": platform.python_version(),
        "targets": TARGETS,
        "keystrokes": {"characters": LARGE, "count": KEYSTROKES, "documents": keystrokes},
        "memory": {"characters": SMALL, "edits": EDITS, "warm_after": WARM_UP_EDITS, "servers": memory},
    }
    RESULTS.parent.mkdir(exist_ok=True)
    RESULTS.write_text(json.dumps(result, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
