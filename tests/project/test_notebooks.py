import json
import random

import pytest

from mathtypos.project.notebooks import NotANotebookError, markdown_cells


def test_an_edit_in_the_json_is_the_same_edit_in_the_cell():
    rng = random.Random(3)
    for _ in range(500):
        lines = ["".join(rng.choices('au1"\\\n\t×😀[{,: ', k=rng.randrange(6))) for _ in range(3)] + ["z"]
        text = "".join(lines)
        code = {"cell_type": "code", "source": lines, "outputs": [{"source": "]}"}]}
        cell = {"metadata": {"source": 1}, "source": rng.choice([lines, text]), "cell_type": "markdown"}
        raw = json.dumps(
            {"cells": [code, cell]}, indent=rng.choice([None, 1]), ensure_ascii=rng.random() < 0.5
        )
        [(number, source)] = markdown_cells(raw).items()
        assert (number, source.value) == (2, text)

        start, end = sorted(rng.randrange(len(text) + 1) for _ in range(2))
        raw_start, raw_end = source.raw_span(start, end)
        edited = json.loads(raw[:raw_start] + source.escaped('\\é"') + raw[raw_end:])
        assert "".join(edited["cells"][1]["source"]) == text[:start] + '\\é"' + text[end:]
        assert edited["cells"][0] == code


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"cells": [', "not valid JSON"),
        ("[" * 100_000, "not valid JSON"),
        ('{"worksheets": []}', "format 4"),
        ('{"cells": [1]}', "cell 1"),
        ('{"cells": [{"cell_type": "markdown", "source": [1]}]}', "cell 1"),
    ],
    ids=range(5),
)
def test_a_broken_notebook_is_refused_with_the_cause(text, cause):
    with pytest.raises(NotANotebookError, match=cause):
        markdown_cells(text)
