"""What the tests of `mathtypos review` share."""

import io
import json
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

from mathtypos.cli import main

FIXTURES = Path(__file__).parent / "fixtures"
COMMAND = [sys.executable, "-m", "mathtypos", "review"]
SLIP, SOUND, NO_MATH = "So 3 + 4 = 8.", "So 3 + 4 = 7.", "There are seven."


class Run(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def statuses(self):
        return [row["status"] for row in self.rows]

    def figure(self, label):
        (line,) = (line.strip() for line in self.out.splitlines() if line.strip().startswith(label + "  "))
        return " ".join(line.removeprefix(label).split())


def review(*arguments):
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        try:
            code = main(["review", *map(str, arguments)])
        except SystemExit as refusal:
            code = refusal.code
    assert "Traceback" not in err.getvalue()
    return Run(code, out.getvalue(), err.getvalue())


def results(*arguments):
    return review(*arguments, "--format", "jsonl")


def chat(answer, question="How many?", **more):
    messages = [{"role": "user", "content": question}, {"role": "assistant", "content": answer}]
    return {**more, "messages": messages}


def jsonl(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def save(content, name="run.jsonl"):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def many(count, padding=0):
    """Records that are in turn flagged, clean and without a claim."""
    for n in range(count):
        answer = (f"So {n} + 5 = {n + 7}.", f"So {n} + 5 = {n + 5}.", NO_MATH)[n % 3]
        yield chat(answer, id=n, model=f"m{n % 2}", notes="x" * padding)
