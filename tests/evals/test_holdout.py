import os
from pathlib import Path

import pytest

from evals.math_symbolic_equivalence.holdout import sealing
from evals.math_symbolic_equivalence.holdout.runner import main

pyrage = pytest.importorskip("pyrage")

PAYLOAD_V1 = (Path(__file__).parent / "fixtures" / "holdout-payload-v1.jsonl").read_bytes()
SECRET = {
    "case_id": "hidden-id",
    "expression_a": "7919*q",
    "expression_b": "q*7919",
    "category": "hidden-kind",
}


@pytest.fixture(autouse=True)
def no_key_in_the_environment(monkeypatch):
    monkeypatch.delenv(sealing.KEY_VARIABLE, raising=False)


@pytest.fixture
def key(tmp_path, capsys):
    path = tmp_path / "key.txt"
    assert main(["keygen", str(path)]) == 0
    return path, capsys.readouterr().out.strip()


@pytest.fixture
def seal(tmp_path, jsonl, key):
    def seal(expected="equivalent"):
        cases, sealed = jsonl(SECRET | {"expected": expected}), tmp_path / "cases.age"
        assert main(["seal", str(cases), str(sealed), "--recipient", key[1]]) == 0
        cases.unlink()
        return sealed

    return seal


@pytest.mark.parametrize(("expected", "status"), [("equivalent", 0), ("not_equivalent", 1)])
def test_a_round_trip_reveals_counts_only(run, seal, key, tmp_path, expected, status):
    found, report, printed = run(main, "run", seal(expected), "--key", key[0])
    assert (found, report["counts"]["total"], report["counts"]["wrong"]) == (status, 1, status)
    assert {path.name for path in tmp_path.iterdir()} == {"key.txt", "cases.age", "report.json"}
    for written in (printed.encode(), *(path.read_bytes() for path in tmp_path.iterdir())):
        assert b"hidden" not in written and b"7919*q" not in written


def test_the_key_may_come_from_the_environment(run, seal, key, monkeypatch):
    monkeypatch.setenv(sealing.KEY_VARIABLE, key[0].read_text())
    assert run(main, "run", seal())[0] == 0


def test_a_missing_or_wrong_key_is_an_error(run, seal, key, tmp_path):
    sealed, other, junk = seal(), tmp_path / "other.txt", tmp_path / "junk.txt"
    sealing.make_key(other)
    junk.write_text(key[1])
    for arguments, cause in [
        ((), "no key"),
        (("--key", tmp_path / "absent"), "cannot read"),
        (("--key", other), "the key is wrong"),
        (("--key", junk), "not a private age key"),
        (("--key", key[0].read_text().split()[-1]), "takes a file"),
    ]:
        status, report, printed = run(main, "run", sealed, *arguments)
        assert (status, report) == (2, None) and cause in printed
        assert key[0].read_text().split()[-1] not in printed


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:-9],
        lambda data: data[:40],
        lambda data: data[:-1] + bytes([data[-1] ^ 1]),
        bytes.upper,
    ],
)
def test_a_damaged_file_is_an_error(run, seal, key, damage):
    sealed = seal()
    sealed.write_bytes(damage(sealed.read_bytes()))
    assert run(main, "run", sealed, "--key", key[0])[:2] == (2, None)


@pytest.mark.parametrize(
    ("payload", "status", "said"),
    [
        (PAYLOAD_V1, 0, "PASS"),
        (PAYLOAD_V1.replace(b'"version": 1', b'"version": 2'), 2, "later release"),
        (PAYLOAD_V1.partition(b"\n")[2], 2, "not made by the seal command"),
    ],
)
def test_versions_of_the_format(run, key, tmp_path, payload, status, said):
    sealed = tmp_path / "stored.age"
    sealed.write_bytes(pyrage.encrypt(payload, [pyrage.x25519.Recipient.from_str(key[1])]))
    found, _, printed = run(main, "run", sealed, "--key", key[0])
    assert found == status and said in printed


def test_a_key_is_private_and_never_replaced_or_put_in_the_checkout(key):
    before, inside = key[0].read_bytes(), sealing.CHECKOUT / "evals" / "key.txt"
    assert os.name == "nt" or key[0].stat().st_mode & 0o077 == 0
    assert main(["keygen", str(key[0])]) == main(["keygen", str(inside)]) == 2
    assert key[0].read_bytes() == before and not inside.exists()


def test_nothing_is_sealed_from_bad_input(jsonl, key, tmp_path, capsys):
    sealed = tmp_path / "cases.age"
    assert main(["seal", str(jsonl(SECRET)), str(sealed), "--recipient", key[1]]) == 2
    assert "line 1" in capsys.readouterr().err
    assert (
        main(["seal", str(jsonl(SECRET | {"expected": "refused"})), str(sealed), "--recipient", "age1"]) == 2
    )
    assert not sealed.exists()
