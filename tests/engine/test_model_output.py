import random

import pytest

from mathtypos import check
from mathtypos.model_output import uncovered


@pytest.mark.parametrize(
    "text",
    [
        "    3 + 4 = 8",
        "\t3 + 4 = 8",
        "Add:\r\n\r\n        3 + 4 = 8\r\n",
        "- Add:\n\n        3 + 4 = 8",
        ">     3 + 4 = 8",
        "\n    ```\n    1 + 1 = 3\n    ```\n    3 + 4 = 8",
    ],
)
def test_indented_lines_are_read_in_place_and_fences_are_not(text):
    assert not check(text).findings
    assert [text[it.start : it.end] for it in check(uncovered(text, "markdown")).findings] == ["3 + 4 = 8"]


def test_a_text_with_no_indented_code_is_left_alone():
    text = "1. Add\n    - 3 and 4\n```\n    code\n```"
    assert uncovered(text, "markdown") == text


def test_every_word_keeps_its_offset():
    generator = random.Random(0)
    for _ in range(500):
        text = "".join(generator.choices(["    ", " ", "\t", "\n", "\r\n", "\r", ">", "a", "```"], k=10))
        pairs = zip(text, uncovered(text, "markdown"), strict=True)
        assert all(old == new or {old, new} <= set(" \t\r\n>") for old, new in pairs)


def test_working_between_rules_is_no_front_matter():
    text = "---\nStep 1: 3 + 4 = 8\n---\nStep 2: done"
    assert [text[it.start : it.end] for it in check(uncovered(text, "markdown")).findings] == ["3 + 4 = 8"]
