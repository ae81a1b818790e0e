import pytest

from mathtypos.cli import main

SLIP = '{"response": "So\t3 + 4 = 8."}\n'


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (SLIP + '\n{"response": "So', "t.jsonl:3: broken JSON"),
        (SLIP + "words\n", "t.jsonl:2: broken JSON"),
        (SLIP + '{"other": 1}\n' * 25, "5 more could not be read"),
        ('{"other": "3 + 4 = 8"}\n', "its fields: other"),
        ('{"response": null}\n', "no model text found"),
        ("", "no model text found"),
    ],
)
def test_a_transcript_that_cannot_be_read_is_an_error(content, problem, tmp_path, capsys):
    (tmp_path / "t.jsonl").write_text(content)
    assert main(["check", str(tmp_path / "t.jsonl")]) == 2
    out, err = capsys.readouterr()
    assert problem in err
    assert ("wrong-result" in out) == (SLIP in content)
