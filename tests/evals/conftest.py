import json

import pytest


@pytest.fixture
def run(tmp_path, capsys):
    """Runs a lane's `main`, and returns its exit code, its report or None, and all that it printed."""

    def run(main, *arguments):
        path = tmp_path / "report.json"
        path.unlink(missing_ok=True)
        status = main([*map(str, arguments), "--report", str(path)])
        printed = capsys.readouterr()
        return status, json.loads(path.read_bytes()) if path.exists() else None, printed.out + printed.err

    return run


@pytest.fixture
def jsonl(tmp_path):
    def write(*records, name="cases.jsonl"):
        path = tmp_path / name
        lines = [record if isinstance(record, str) else json.dumps(record) for record in records]
        path.write_text("\n".join(lines) + "\n", encoding="utf-8")
        return path

    return write
