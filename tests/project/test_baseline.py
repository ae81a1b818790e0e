import shutil
from pathlib import Path

import pytest

from mathtypos.project.baseline import Baseline, BaselineError

STORED = Path(__file__).parent / "fixtures" / "baseline-v1.json"


def test_a_stored_baseline_still_opens(tmp_path):
    baseline = Baseline.read(Path(shutil.copy(STORED, tmp_path)))
    assert baseline.accepted_in(tmp_path / "docs" / "old.md") == {"3 + 4 = 8": 2, "6 × 7 = 43": 1}


def test_any_text_survives_being_stored(tmp_path):
    document, claims = tmp_path / "a.md", ["3 × \udcff\x1b = 8"]
    document.touch()
    Baseline(tmp_path / "b.json", {}).updated({document: claims}, tmp_path).write()
    assert list(Baseline.read(tmp_path / "b.json").accepted_in(document)) == claims


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("<<<<<<< HEAD", "not valid JSON"),
        ("[]", "not a mathtypos baseline"),
        ('{"version": 1}', "not a mathtypos baseline"),
        ('{"version": 2}', "needs a newer mathtypos"),
        ('{"version": 1, "documents": {"a.md": []}}', '"a.md"'),
    ],
)
def test_a_bad_baseline_is_refused_with_the_cause(tmp_path, text, cause):
    (tmp_path / "b.json").write_text(text)
    with pytest.raises(BaselineError, match=cause):
        Baseline.read(tmp_path / "b.json")


def test_writing_for_one_folder_keeps_a_file_that_is_gone_from_another(tmp_path):
    baseline = Baseline(
        tmp_path / "b.json", {"docs/old.md": {"3 + 4 = 8": 1}, "sub/old.md": {"1 + 1 = 3": 1}}
    )
    assert baseline.updated({}, tmp_path / "sub").accepted_in(tmp_path / "docs/new.md") == {"3 + 4 = 8": 1}
    assert baseline.updated({}, tmp_path).total() == 0
