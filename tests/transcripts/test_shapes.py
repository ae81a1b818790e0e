import json

import pytest

from mathtypos.transcripts.fields import find
from mathtypos.transcripts.shapes import passages_of
from transcripts.support import FIXTURES, SLIP, SOUND, chat, jsonl, results, review, save

FORMATS = sorted(path for path in FIXTURES.iterdir() if not path.name.startswith("results"))


@pytest.mark.parametrize("path", FORMATS, ids=lambda path: path.name)
def test_each_format_is_detected_and_only_the_model_is_checked(path):
    run = results(path)
    (row,) = run.rows
    found = [(finding["part"], finding["text"]) for finding in row["findings"]]
    assert found == [("reasoning", "6 * 7 = 48"), ("answer", "3 + 4 = 8")]
    assert (run.code, row["id"], row["counts"]["fails"]) == (1, "r1", 2)


@pytest.mark.parametrize("path", [it for it in FORMATS if it.suffix == ".jsonl"], ids=lambda path: path.name)
def test_offsets_index_the_named_field(path):
    findings = results(path).rows[0]["findings"]
    for finding, right in zip(findings, ("42", "7"), strict=True):
        ((_, text),) = find(json.loads(path.read_text()), finding["field"])
        assert text[finding["start"] : finding["end"]] == finding["text"]
        assert (finding["fix"]["end"], finding["fix"]["text"]) == (finding["end"], right)


@pytest.mark.parametrize(
    "name", ["openai-batch-chat.jsonl", "anthropic-batch.jsonl", "inspect.json", "chatgpt-export.json"]
)
def test_the_model_is_found_wherever_the_format_keeps_it(name):
    assert results(FIXTURES / name, "--group-by", "model").rows[0]["group"] == "m1"


def texts(record, *named):
    return [(passage.part, passage.text) for passage in passages_of(record, named)]


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        *(({key: "a"}, ["a"]) for key in ("answer", "solution", "response", "completion", "output")),
        ({"Model Output": "a"}, ["a"]),
        ({"generations": ["a", "b"], "solution": "reference"}, ["a", "b"]),
        ({"solution": "a", "answer": "b"}, ["a", "b"]),
        ({"response": None, "answer": "reference"}, []),
        ({**chat("a"), "generations": ["a", "b"]}, ["a", "b"]),
        ({"messages": [{"role": "user", "content": "q"}], "response": "a"}, ["a"]),
        ({"choices": [{"text": "a"}, {"text": "b"}]}, ["a", "b"]),
        ({"choices": ["an option"], "answer": "a"}, ["a"]),
        ({"completion": chat("a")["messages"]}, ["a"]),
        (chat("a")["messages"], ["a"]),
        ({"custom_id": "x", "result": {"type": "errored", "error": {"message": "busy"}}}, []),
        ({"custom_id": "x", "response": {"status_code": 500, "body": {"error": {"message": "busy"}}}}, []),
    ],
)
def test_which_text_is_the_models(record, expected):
    assert texts(record) == [("answer", text) for text in expected]


def test_reasoning_that_is_cut_off_is_still_reasoning():
    assert texts(chat("a<think>b")) == [("answer", "a"), ("reasoning", "b")]


def test_a_sum_that_citations_cut_in_two_is_read_whole():
    parts = [{"type": "text", "text": "So 3 + "}, {"type": "text", "text": "4 * 2 = 11.", "citations": [{}]}]
    assert results(save(jsonl(chat(parts)))).statuses == ["clean"]


def test_a_chatgpt_tree_with_a_cycle_ends():
    message = {"author": {"role": "assistant"}, "content": {"content_type": "text", "parts": ["a"]}}
    tree = {"current_node": "x", "mapping": {"x": {"parent": "x", "message": message}}}
    assert texts(tree) == [("answer", "a")]


@pytest.mark.parametrize(
    "field", ["log.turns[].said", "log.turns.said", "log.*[-1].said", "log.turns.1.said"]
)
def test_field_names_any_other_place(field):
    record = {"response": "So 1 + 1 = 3.", "log": {"turns": [{"said": SOUND}, {"said": SLIP}]}}
    (finding,) = results(save(jsonl(record)), "--field", field).rows[0]["findings"]
    assert (finding["field"], finding["text"]) == ("log.turns[1].said", "3 + 4 = 8")


def test_the_question_is_context():
    answer = "We get 7 + 1 = 10."
    path = save(jsonl(chat(answer), chat(answer, question="Work in base 8. What is 7 + 1?")))
    assert [row["slips"] for row in results(path).rows] == [1, 0]


def test_the_question_and_the_id_can_be_named():
    path = save(jsonl({"key": 5, "task": "Work in base 8.", "response": "We get 7 + 1 = 10."}))
    (row,) = results(path, "--question-field", "task", "--id-field", "key").rows
    assert (row["id"], row["slips"]) == (5, 0)


@pytest.mark.parametrize(
    "record",
    [
        {"steps": ["One.\n\nStill one.", "", SLIP, "So 2 + 2 = 5."]},
        {"response": f"\nOne.\nStill one.\n\nTwo.\n\n{SLIP}"},
        {"response": f"One.\r\nTwo.\r\n{SLIP}"},
    ],
)
def test_first_wrong_step(record):
    assert results(save(jsonl(record))).rows[0]["first_wrong_step"] == 2


def test_a_generation_repeated_for_each_filter_counts_once():
    rows = [
        {"doc_id": n, "resps": [[text]], "filter": name}
        for name in ("strict", "flexible")
        for n, text in enumerate([SLIP, SOUND])
    ]
    path = save(jsonl(*rows))
    assert [row.get("repeat", False) for row in results(path).rows] == [False, False, True, True]
    assert review(path).figure("with a slip") == "1 (50.0%)"
