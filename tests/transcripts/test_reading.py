"""Which text of a record is read, and in what context."""

import textwrap

import pytest

from mathtypos.options import Options
from mathtypos.transcripts.embedded import check_jsonl
from transcripts.support import SLIP, SOUND, chat, jsonl, results, review, save

SOLVE, WRONG_STEP = "Solve 2x + 3 = 11.", "Subtracting 3 from both sides, 2x = 14. So x = 7."


def row(record):
    return results(save(jsonl(record))).rows[0]


def flagged(record):
    return [finding["text"] for finding in row(record)["findings"]]


@pytest.mark.parametrize(
    ("question", "response", "slips"),
    [
        (SOLVE, WRONG_STEP, ["2x = 14"]),
        (f"```\ncode\n```\n{SOLVE}", WRONG_STEP, ["2x = 14"]),
        ("Some words.\n\n" * 500 + SOLVE, WRONG_STEP, ["2x = 14"]),
        ("Let f(x) = x^2 + 1. Find f(4).", "f(4) = 24.", ["f(4) = 24"]),
        ("Let f(x) = x^2 + 1. Find f(4).", "f(4) = 17.", []),
        (SOLVE, "Subtracting 3 from both sides, 2x = 8. So x = 4.", []),
        (f"{SOLVE}\nA) x = 3\nB) x = 4\nC) x = 5", "So x = 4.", []),
        ("I got 2x + 3 = 11, so 2x = 14. Help?", "Subtracting 3 from both sides, 2x = 8. So x = 4.", []),
    ],
    ids=range(8),
)
def test_the_answer_is_checked_against_the_question(question, response, slips):
    assert flagged({"question": question, "response": response}) == flagged(chat(response, question)) == slips


def test_the_question_is_neither_flagged_nor_counted():
    result = row(chat(SOUND, "I know 1 + 1 = 2 and 2 + 2 = 5 and y = z."))
    assert (result["findings"], result["counts"]) == ([], {"holds": 1, "fails": 0, "unchecked": 0})


def test_only_the_last_question_is_continued():
    messages = chat("Done.", "Let f(x) = x^2 + 1.")["messages"] + chat("f(4) = 24.", "And mine?")["messages"]
    assert flagged({"messages": messages}) == []


@pytest.mark.parametrize("opener", ["```", "````\n```", "~~~python", "<!--", "<pre>", "$$", "\\["])
def test_the_question_cannot_hide_the_answer(opener):
    assert flagged(chat(f"{SLIP}\n\n--> </pre>", f"Let a = 1.\n\n{opener}\nb")) == ["3 + 4 = 8"]


def test_places_are_in_the_answer():
    text = jsonl(chat(WRONG_STEP, SOLVE), chat("3y + 1 = 7\n3y = 9\ny = 3", "Let a = 1."))
    first, second = check_jsonl(text, Options())[0]
    assert (text[first.fix.start : first.fix.end], first.fix.text, first.related) == ("14", "8", ())
    assert "2x + 3 = 11" in first.message
    assert [text[place.start : place.end] for place in second.related] == ["3y + 1 = 7"]


@pytest.mark.parametrize("indent", ["    ", "\t", " " * 8])
def test_wholly_indented_text_is_read(indent):
    text = f"First.\n\n{SLIP} And $2 \\times 3 = 7$.\n\n```\n1 + 1 = 3\n```\n"
    assert flagged(chat(textwrap.indent(text, indent))) == ["3 + 4 = 8", "2 \\times 3 = 7"]


def test_an_indented_block_within_text_is_read():
    assert flagged(chat(f"Add them:\n\n    {SLIP}")) == ["3 + 4 = 8"]


@pytest.mark.parametrize(
    "name", ["model_answer", "llm_response", "prediction", "Model Output", "modelAnswer"]
)
def test_model_output_is_preferred_to_the_reference(name):
    run = review(save(jsonl({"question": "q", "answer": SOUND, "solution": SOUND, name: SLIP})))
    assert (run.code, run.figure("Text read from"), run.figure("Claims checked")[:6]) == (1, name, "1 of 1")


@pytest.mark.parametrize("option", ["--question-field", "--id-field"])
def test_a_mistyped_field_is_an_error(option):
    path = save(jsonl({"response": SOUND}, {"response": SOUND, "asked": "q"}))
    assert review(path, option, "asked").code == 0
    run = review(path, option, "askde")
    assert run.code == 2
    assert f"{option} askde: no record has a value" in run.err
