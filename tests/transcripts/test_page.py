"""The page of `--html`, in a real browser."""

import json
import os
import shutil
from pathlib import Path

import pytest

from mathtypos.transcripts.page import entries, typesetting
from transcripts.support import NO_MATH, SLIP, SOUND, chat, jsonl, many, review, save

RECORDS = [
    chat(
        "<think>😀 So 2 + 2 = 5.</think>Then\n\\[ \\frac{1}{2} + \\frac{1}{3} = \\frac{2}{5} \\]",
        id="a",
        model="x",
    ),
    chat(f"{SOUND} It costs $5 or $6, and \\(x^2\\) is a square.", id="b", model="x"),
    chat(f"{SLIP} Wait, that's wrong.", id="c", model="y"),
    chat(f"Walrus. {SLIP}", id="d", model="y"),
    chat(NO_MATH, id="e", model="y"),
]


@pytest.fixture(scope="module")
def browser():
    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not chromium:
        required = os.environ.get("MATHTYPOS_REQUIRE_EDITORS") == "1"
        (pytest.fail if required else pytest.skip)("Chromium is not on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        yield playwright.chromium.launch(executable_path=chromium, args=quiet)


@pytest.fixture
def open_page(browser):
    page, faults = browser.new_page(offline=True), []
    page.on("pageerror", faults.append)
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda request: request.url.endswith("/page.html") or faults.append(request.url))

    def open_with(records, *arguments, more=""):
        review(save(jsonl(*records) + more), "--html", "page.html", *arguments)
        page.goto(Path("page.html").absolute().as_uri())
        return page

    yield open_with
    page.close()
    assert faults == []


def listed(page):
    return page.locator(".item b").all_inner_texts()


def test_slips_are_highlighted_in_typeset_math_with_proofs_beside_them(open_page):
    page = open_page(RECORDS, "--group-by", "model")
    assert page.locator(".reasoning mark").inner_text() == "2 + 2 = 5"
    top, bottom = (
        it.bounding_box() for it in page.locator(".answer mark mfrac >> nth=0").locator("mn").all()
    )
    assert top["y"] + top["height"] <= bottom["y"]
    mark, proof = (page.locator(f".answer {it}").bounding_box() for it in ("mark", ".proof"))
    assert proof["x"] > mark["x"] + mark["width"]
    assert abs(proof["y"] - mark["y"]) < 20
    assert "frac" not in page.locator(".answer .proof .text").inner_text()
    assert "40.0%" in page.locator("#tiles").inner_text()
    assert page.locator("figure").count() == 3
    assert page.locator(".notice:visible").count() == 0


def test_filters_and_search(open_page):
    page = open_page(RECORDS, "--group-by", "model")
    assert listed(page) == ["a", "d"]
    for name, value, expected in [
        ("status", "corrected", "c"),
        ("status", "unchecked", "e"),
        ("status", "", "abcde"),
        ("part", "reasoning", "a"),
        ("part", "", "abcde"),
        ("group", "y", "cde"),
        ("rule", "wrong-result", "cd"),
    ]:
        page.select_option(f"#{name}", value)
        assert listed(page) == list(expected)
    page.keyboard.type("/WALRUS")
    assert listed(page) == ["d"]
    page.keyboard.type("es")
    assert page.locator("#record").inner_text() == "No record matches."


def test_keys(open_page):
    page = open_page(RECORDS)
    page.select_option("#status", "")
    for key, name, current in ["jb0", "ka0", "na1", "na1", "nc1", "pa1"]:
        page.keyboard.press(key)
        assert page.locator("h2").inner_text()[0] == name
        assert page.locator(".proof.current").count() == int(current)


def test_prices_are_not_typeset(open_page):
    page = open_page([RECORDS[1]])
    assert "$5 or $6" in page.locator(".answer").inner_text()
    assert page.locator("math").count() == 1


def test_transcript_text_is_never_markup(open_page):
    markup = "</script><!--<script><b id=made>{{ 7 * 7 }}</b> &lt;"
    math = r"$\text{<b id=made>}$ \(\href{#made}{x} \style{position:fixed}{y} \class{made}{z}\)"
    records = [chat(f"{SLIP} {markup}\n\n{math}", markup, id=markup, model=markup), {markup: 1}]
    page = open_page(records, "--group-by", "model")
    assert page.locator("#made, .made, [href], math [style]").count() == 0
    assert page.locator("math").count() == 2
    for place in ("h2", ".question", ".answer", "#charts"):
        assert markup in page.locator(place).inner_text()
    assert "run.jsonl:2" in page.locator("#problems").text_content()


def test_a_large_run_draws_few_elements_and_says_what_it_leaves_out(open_page, monkeypatch):
    monkeypatch.setattr(entries, "ROOM_WITH_FINDINGS", entries.Room(600, 10**7))
    monkeypatch.setattr(entries, "ROOM_WITHOUT", entries.Room(100, 10**7))
    page = open_page(many(3000))
    notice = page.locator("#left-out").inner_text()
    assert "leaves out 2,300 transcripts" in notice
    assert "600 of the 1,000 with a slip" in notice
    assert len(listed(page)) < 40
    page.locator("#list").evaluate("list => { list.scrollTop = list.scrollHeight }")
    page.locator(".item b", has_text="299").first.wait_for()


def test_the_page_says_when_it_stops_typesetting(open_page, monkeypatch):
    monkeypatch.setattr(typesetting, "BUDGET", 1)
    page = open_page([chat(r"Take \(x^2\) and \(y^2\).")])
    assert page.locator("#ran-out").is_visible()
    assert r"\(y^2\)" in page.locator(".answer").inner_text()


@pytest.mark.parametrize(
    "latex", [r"\newcommand{\a}{bb}\a", r"\left(", "{" * 2000 + "x" + "}" * 2000], ids=range(3)
)
def test_what_cannot_be_typeset_safely_stays_source(latex):
    assert typesetting.typeset(latex) is None


def test_aligned_rows_and_percent_signs_survive():
    tree = json.dumps(typesetting.typeset(r"\begin{aligned} a &= 5% + 77 \\ &= 2 \end{aligned}"))
    assert (tree.count('"mtr"'), '"77"' in tree) == (2, True)
