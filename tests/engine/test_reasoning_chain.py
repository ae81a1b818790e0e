import math
import random

import pytest

from mathtypos import verify_reasoning_chain


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("", []),
        ("Just this.", ["Just this."]),
        ("Let us see.\nStep 1: Add.\nMore.\nStep 2: Halve.", ["Add.\nMore.", "Halve."]),
        ("Step 1: Add. Step 2: Halve.", ["Add.", "Halve."]),
        ("**Step 1:** Add.\r\n\r\n### Step 2\r\nHalve.", ["Add.", "Halve."]),
        ("Step 1: Add, as in\nstep 2.\nStep 2: Halve.", ["Add, as in\nstep 2.", "Halve."]),
        ("1. Add.\n   1. Carry.\n2) Halve.", ["Add.\n   1. Carry.", "Halve."]),
        ("Add.\nCarry.\n\nHalve.\n\nStop.", ["Add.\nCarry.", "Halve.", "Stop."]),
        ("Add.\nHalve.", ["Add.", "Halve."]),
        ("Add them. Then halve.", ["Add them.", "Then halve."]),
        ("Add:\n$$\n1 +\n2\n$$\nHalve.", ["Add:\n$$\n1 +\n2\n$$", "Halve."]),
        ("Step 1: Run\n```\nStep 2: no\n```", ["Run\n```\nStep 2: no\n```"]),
    ],
)
def test_steps(text, steps):
    result = verify_reasoning_chain(text)
    assert [verdict.step_text for verdict in result.verdicts] == steps
    assert result.steps_found == len(steps)
    assert all(it.step_text in text[it.start : it.end] for it in result.verdicts)


SLIP = "Step 1: 2 * 3 = 6.\nStep 2: 6 + 4 = 11.\nStep 3: Think.\nStep 4: 11 * 2 = 22."


def test_a_wrong_sum_refutes_its_step_only():
    result = verify_reasoning_chain(SLIP)
    assert (result.chain_valid, result.issues_found) == (False, 1)
    assert [it.verdict for it in result.verdicts] == ["supported", "refuted", "unchecked", "supported"]
    assert result.first_error == result.verdicts[1]
    assert [(it.claimed, it.computed) for it in result.math_errors] == [(11, 10)]
    assert [(it.rule, it.step_index) for it in result.issues] == [("wrong-result", 1)]
    assert tuple(result.counts) == (2, 1, 0)


def test_the_math_pass_can_be_turned_off():
    result = verify_reasoning_chain(SLIP, check_math=False)
    assert (result.chain_valid, result.math_errors, result.first_error) == (True, [], None)
    assert tuple(result.counts) == (0, 0, 0)


def test_a_slip_that_is_no_sum_is_a_math_error_without_values():
    (error,) = verify_reasoning_chain("Step 1: Look.\nStep 2: So 91 is prime.").math_errors
    assert error.expression == "91 is prime" and math.isnan(error.computed) and "7 × 13" in error.message


def test_hints_and_suppression_comments_change_nothing():
    assert verify_reasoning_chain("40 + 2 = 42 / 6 = 7").chain_valid
    assert not verify_reasoning_chain("3 + 4 = 8 <!-- mathtypos: ignore-line -->").chain_valid


def test_a_slip_before_the_first_label_counts_with_the_first_step():
    assert (
        verify_reasoning_chain("We know 2 + 2 = 5.\nStep 1: Go.\nStep 2: Stop.").first_error.step_index == 0
    )


def chain(second):
    return f"Step 1: The total is 5 + 7 = 12 apples.\nStep 2: {second}\nStep 3: That is all."


@pytest.mark.parametrize(
    ("second", "rule"),
    [
        ("From step 7, we are done.", "missing-step"),
        ("As shown in Step 5, it is even.", "missing-step"),
        ("Using the result of step 9, halve it.", "missing-step"),
        ("Halve it (see step 4).", "missing-step"),
        ("Step 6 showed that it is even.", "missing-step"),
        ("From step 3, it is even.", "later-step"),
        ("As we found in step 3, it is even.", "later-step"),
        ("Using step 3, halve it.", "later-step"),
        ("From step 1, the total is 15.", "misquoted-step"),
        ("From Step 1, we have 15 apples.", "misquoted-step"),
        ("From step 1 we know that the total is $15$, so we go on.", "misquoted-step"),
        ("Take the 15 apples from step 1 and halve them.", "misquoted-step"),
        ("Using 15 from step 1, 15 * 2 = 30.", "misquoted-step"),
        ("Using the result from step 1 (15), go on.", "misquoted-step"),
        ("Using the result of step 1, which is 15, go on.", "misquoted-step"),
        ("The result of step 1 is 15.", "misquoted-step"),
        ("Step 1 gave 15, so 15 * 2 = 30.", "misquoted-step"),
        ("In step 1 we found 15.", "misquoted-step"),
        ("In step 1, we got 15 apples.", "misquoted-step"),
    ],
)
@pytest.mark.parametrize("check_math", [True, False])
def test_faulty_references(second, rule, check_math):
    result = verify_reasoning_chain(chain(second), check_math=check_math)
    assert [(it.rule, it.step_index) for it in result.issues] == [(rule, 1)]
    assert (result.chain_valid, result.math_errors) == (False, [])


@pytest.mark.parametrize(
    "second",
    [
        "From step 1, the total is 12.",
        "Take the 5 from step 1.",
        "From step 1, we have twelve apples.",
        "From step 1, half of the total is 6.",
        "From step 1, the cost is 24.",
        "From step 1, we get 2 * 12 = 24.",
        "From step 1, we have 2 more than ten.",
        "Subtract 3 from step 1.",
        "Use equation 4 from step 1.",
        "We will use this in step 3.",
        "The rest follows from step 3 below.",
        "If it is odd, go to step 3.",
        "See step 3 for the rest.",
        "She climbs from step 14.",
        "Follow it as in step 8 of the guide.",
        "Count from step 10 to step 20.",
        "Call `run(from step 9)`.",
        "If it came from step 1 we would have 15.",
    ],
)
def test_sound_references(second):
    assert verify_reasoning_chain(chain(second)).issues == []


@pytest.mark.parametrize(
    "text",
    [
        "Step 1: 2x = 48.\nStep 2: From step 1, we get 24.",
        "Step 1: 2x = 48.\nStep 2: From step 1, x = 24.",
        "Step 1: 1 + 1 = 2 hours.\nStep 2: Use the 120 minutes from step 1.",
        "Step 1: 10 / 3 = 3.333.\nStep 2: Step 1 gave 3.3.",
        "Step 1: 1 / 4 = 0.25.\nStep 2: Use the 25% from step 1.",
        "Add them.\nFrom step 5, halve.",
        "What does step 5 do?\nStep 1: Read.\nStep 2: From step 5, it adds.",
    ],
)
def test_references_that_may_mean_something_else(text):
    assert verify_reasoning_chain(text).issues == []


def test_a_variable_is_quoted_from_a_numbered_list():
    result = verify_reasoning_chain("1. Solving gives x = 4.\n2. From step 1, x = 5.", check_math=False)
    assert [it.message for it in result.issues] == ["Step 1 gives 4, not 5"]


@pytest.mark.parametrize(
    "ending",
    [
        "\n#### 15",
        " The answer is 15.",
        "\nStep 3: Therefore, the final answer is $\\boxed{15}$.",
        "\n\n**Final Answer:** 15 pens",
        "\nFinal answer: The final answer is $15$. I hope it is correct.",
        "\n\\[ \\boxed{15} \\]",
        " So the total is 14. Answer: 15",
    ],
)
def test_a_final_answer_must_be_the_value_just_concluded(ending):
    working = "Step 1: 3 + 4 = 7.\nStep 2: 7 * 2 = 14 pens."
    result = verify_reasoning_chain(working + ending)
    assert [it.rule for it in result.issues] == ["wrong-final-answer"]
    assert result.first_error is result.verdicts[-1]
    agreeing = verify_reasoning_chain(working + ending.replace("15", "14"), check_math=False)
    assert agreeing.chain_valid and agreeing.counts.holds == 1


@pytest.mark.parametrize(
    "text",
    [
        "So 130 / 40 = 3.25. The answer is 4.",
        "So 1 / 4 = 0.25. The answer is 25%.",
        "So 3 - 10 = -7. The answer is 7.",
        "So 2 + 3 = 5 thousand. The answer is 5,000.",
        "So 1 + 1 = 2 hours. The answer is 120 minutes.",
        "So 2x = 14. The answer is 7.",
        "So a = 3 and b = 4. The answer is 7.",
        "Find 2x if x + 1 = 6. So x = 5. The answer is 10.",
        "It is nine. To check, 3 * 3 + 1 = 10. The answer is 9.",
        "So 3 + 4 = 7. Then double it. The answer is 14.",
        "So 3 + 4 = 7. The answer is 14/2.",
    ],
)
def test_a_final_answer_that_may_be_right(text):
    assert verify_reasoning_chain(text).issues == []


def test_a_slip_that_the_answer_puts_right_is_one_issue():
    text = "So 13 + 4 = 19. The answer is 17."
    assert [it.rule for it in verify_reasoning_chain(text).issues] == ["wrong-result"]
    assert [it.rule for it in verify_reasoning_chain(text, check_math=False).issues] == ["wrong-final-answer"]


def test_any_text_gives_a_consistent_result():
    pieces = [
        "Step 1:",
        "step 2",
        "From ",
        "\n",
        "\n\n",
        "1. ",
        "2. ",
        "3 + 4 = 8",
        "$$",
        "```",
        " ",
        "1,000",
    ]
    pieces += ["the answer is ", "#### ", "9" * 50, "x = ", "1/0", "\r", "\ud800", " gave ", ". ", "ſix", "-"]
    generator = random.Random(0)
    for _ in range(400):
        result = verify_reasoning_chain("".join(generator.choices(pieces, k=generator.randint(1, 14))))
        assert result.chain_valid == (result.first_error is None) == (not result.counts.fails)


def test_an_indented_chain_is_read():
    result = verify_reasoning_chain("    Step 1: 3 + 4 = 7.\n    Step 2: 7 * 2 = 15.\n")
    assert (result.steps_found, result.first_error.step_text) == (2, "7 * 2 = 15.")


def test_an_answer_of_the_other_sign_is_not_called_right():
    result = verify_reasoning_chain("Step 1: 3 - 8 = -5.\nStep 2: The answer is 5.")
    assert [step.verdict for step in result.verdicts] == ["supported", "unchecked"]
