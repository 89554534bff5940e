"""The playground and `/docs`, in one Chromium."""

import csv
import json
import subprocess
from pathlib import Path

import pytest
from hybrid_openie.routers import METHODS
from playwright.sync_api import expect, sync_playwright
from processes import eventually, program

PHONE = {"width": 340, "height": 600}
TOO_LONG = "\n\n" + "word " * 1100
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"))


@pytest.fixture
def page(browser, service):
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        page, requested, errors = context.new_page(), [], []
        page.on("request", lambda request: requested.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(service.url)
        finished(page)
        yield page
        assert errors == []
        assert [url for url in requested if not url.startswith(("http://127.0.0.1:", "data:", "blob:"))] == []


def finished(page):
    expect(page.locator("#status")).to_have_class("done")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def extract(page, text):
    page.locator("#text").fill(text)
    press(page, "Extract")
    finished(page)


def choose(page, label, option):
    page.get_by_role("combobox", name=label).first.select_option(option)
    finished(page)


def test_by_keyboard_facts_light_up_and_markup_stays_text(page):
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    page.keyboard.press("Control+A")
    page.keyboard.insert_text("😀 <img src=x onerror=alert(1)> is bold.\n\nOh 😀, if Jo sells tea, Al buys cups.")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".sentence").first).to_contain_text("<img src=x onerror=alert(1)>")
    assert page.locator("img").count() == 0
    second = page.locator("#sentence-1")
    second.locator("button").first.focus()
    expect(second.locator(".sentence mark")).to_have_text(["Jo", "sells", "tea"])
    page.keyboard.press("Tab")
    expect(second.locator(".sentence mark")).to_have_text(["Al", "buys", "cups"])
    expect(second.locator(".reason").first).to_contain_text("Not asserted: condition")
    expect(page.locator(".edge.unasserted")).to_have_count(2)


def test_the_graph_is_the_services_with_whole_labels(page):
    page.get_by_label("Keep doubtful facts").check()
    choose(page, "Shape", "clauses")
    extract(
        page, "Ada Holt did not visit Bath in 1840. Tom Reyl met Ada Holt. Tom Reyl resigned. Apple bought an apple."
    )
    assert sorted(page.locator(".node").all_inner_texts()) == ["Ada Holt", "Apple", "Bath", "Tom Reyl", "an apple"]
    assert sorted(page.locator(".edge").all_inner_texts()) == ["bought", "did not visit\n+ in 1840", "met", "resigned"]
    page.locator(".edge", has_text="met").hover()
    assert sorted(page.locator(".node.traced").all_inner_texts()) == ["Ada Holt", "Tom Reyl"]


def test_from_an_entity_to_all_that_is_said_of_it_and_on_to_a_sentence(page):
    others = " ".join(f"Clerk {number} sells {number} hats." for number in range(2, 212))
    extract(page, f"{others}\n\nInes Varga is a baker. She founded Norvik.")
    expect(page.locator(".edge")).to_have_count(212)
    page.get_by_label("Find an entity").fill("varga")
    page.keyboard.press("Enter")
    expect(page.locator("#about h2")).to_have_text("Ines Varga person")
    expect(page.locator("#about blockquote")).to_contain_text(["is a baker", "She founded Norvik"])
    expect(page.locator(".edge")).to_have_count(2)
    press(page, "Ines Varga founded Norvik")
    press(page, "Sentence 212")
    sentence = page.locator("#sentence-211")
    expect(sentence.locator(".sentence mark")).to_have_text(["She", "founded", "Norvik"])
    expect(sentence.locator(".references")).to_have_text("She → Ines Varga")
    expect(sentence).to_be_in_viewport()


def test_facts_can_be_taken_away_and_stay_text(page, tmp_path):
    extract(page, "Jo sells tea. @Al's shop sells $(hats) and `cups`.\nJSON\n")
    press(page, "Copy facts")
    copied = page.evaluate("navigator.clipboard.readText()")
    rows = list(csv.DictReader(copied.splitlines(), delimiter="\t"))
    assert [rows[0][name] for name in ("subject", "relation", "object", "sentence")] == [
        "Jo",
        "sells",
        "tea",
        "Jo sells tea.",
    ]
    assert rows[-1]["sentence"].startswith("'@Al")
    saved = {}
    for kind in ("TSV", "JSON"):
        with page.expect_download() as download:
            press(page, f"Download {kind}")
        saved[kind] = Path(download.value.path()).read_text("utf-8-sig")
    assert saved["TSV"] == copied
    press(page, "Copy as curl")
    command = "export no_proxy=127.0.0.1; " + page.evaluate("navigator.clipboard.readText()")
    reply = subprocess.run(["sh", "-c", command], capture_output=True, check=True, cwd=tmp_path).stdout
    assert json.loads(reply)["sentences"] == json.loads(saved["JSON"])["sentences"]


def test_the_text_and_settings_outlast_a_reload_and_a_look_at_the_reference(page):
    choose(page, "Method", "rv-doe-sl")
    page.get_by_role("slider").press("End")
    choose(page, "Shape", "clauses")
    page.locator("#text").fill("Jo sells tea.")
    page.reload()
    page.get_by_role("link", name="API reference").click()
    page.locator('[data-path="/extract"]').click()
    press(page, "Try it out")
    press(page, "Execute")
    expect(page.locator(".live-responses-table")).to_contain_text("does not originate")
    while "/docs" in page.url:
        page.go_back()
    expect(page.locator(".sentence")).to_have_text(["Jo sells tea."])
    expect(page.locator(".route")).to_have_text(["reverb"])
    assert (page.get_by_role("slider").input_value(), page.get_by_label("Shape").input_value()) == ("50", "clauses")


def test_two_methods_are_aligned_on_one_text_and_their_differences_marked(page):
    page.locator("#text").fill("Jo sells tea. Ana Holt, the mayor, opened the school. Al buys cups.")
    page.get_by_label("Compare two methods").check()
    expect(page.locator("#status")).to_contain_text("The methods differ on 1 sentence.")
    for row in page.locator("#sentences > li").all():
        left, right = (route.bounding_box() for route in row.locator(".route").all())
        assert left["y"] == right["y"] and left["x"] < right["x"]
    expect(page.locator("#sentence-1 .own", has_text="is the mayor")).to_contain_text("only here")
    page.get_by_label("Show").select_option("differs")
    expect(page.locator(".sentence")).to_have_count(1)
    page.locator("#text").fill("Jo sells tea.")
    second = page.locator(".method").last
    assert sorted(second.locator("option").all_text_contents()) == sorted(METHODS)
    second.get_by_label("Method").select_option("rv-doe-sl")
    expect(second).to_contain_text("By sentence length")
    second.get_by_role("slider").press("Home")
    expect(page.locator(".route").last).to_have_text("depoe, full parser")
    expect(page.locator(".facts mark.object")).to_have_text(["tea", "tea"])


def test_old_results_never_pass_for_new_and_a_double_click_asks_once(page):
    held = []

    def hold_the_first(route):
        held.append(route)
        if len(held) > 1:
            route.continue_()

    page.route("**/extract", hold_the_first)
    page.locator("#text").fill("Jo sells tea.")
    expect(page.locator("#status")).to_contain_text("The text has changed")
    page.get_by_role("button", name="Extract").dblclick()
    expect(page.locator("#status")).to_have_text("Extracting…")
    expect(page.locator("#results")).to_have_css("opacity", "0.3")
    (request,) = held
    request.fulfill(status=503, json={"detail": "the extraction queue is full"})
    expect(page.locator("#status")).to_have_text("1 fact in 1 sentence.")


def test_a_failed_sentence_is_named_at_the_top(page):
    extract(page, "Jo sells tea. " * 230 + TOO_LONG)
    expect(page.locator("#status")).to_contain_text("1 sentence could not be read")
    expect(page.locator("#failures")).to_have_text("Sentence 231 failed: the sentence has more than 1000 tokens.")
    press(page, "Sentence 231")
    expect(page.locator("#sentence-230 .warning")).to_be_in_viewport()


def test_failures_are_explained_and_leave_no_wrong_slider(page):
    choose(page, "Method", "rv-doe-sl")
    page.route(
        "**/extract", lambda route: route.fulfill(status=502, content_type="text/html", body="<h1>Bad Gateway</h1>")
    )
    page.get_by_role("slider").press("End")
    expect(page.locator("#status")).to_contain_text("such as a proxy, answered in its place (HTTP 502)")
    expect(page.locator("#results")).to_be_hidden()
    page.route("**/extract", lambda route: route.abort())
    page.get_by_role("combobox", name="Method").select_option("depoe")
    expect(page.locator("#status")).to_contain_text("cannot be reached")
    expect(page.get_by_role("slider")).to_have_count(0)
    page.unroute_all()
    extract(page, "Jo sells tea.")


def test_a_key_is_asked_for_and_neither_stored_nor_copied(page, guarded):
    page.goto(guarded.url)
    expect(page.locator("#status")).to_contain_text("needs a key")
    page.locator("#text").fill("Jo sells tea.")
    page.get_by_label("Key").fill("wröng 😀")
    page.keyboard.press("Enter")
    expect(page.locator("#status")).to_contain_text("That key is not this service's")
    page.get_by_label("Key").fill("sesame")
    page.keyboard.press("Enter")
    press(page, "Copy as curl")
    expect(page.locator("#copied")).to_contain_text("Bearer $OPENIE_API_KEY")
    page.reload()
    stored = page.evaluate("JSON.stringify([sessionStorage, localStorage])")
    assert "Jo sells tea." in stored and "sesame" not in stored


def test_pasted_html_gets_a_hint_and_can_be_reduced_to_its_text(page):
    expect(page.locator("#markup")).to_be_hidden()
    page.locator("#text").fill(
        "<h1>Tea</h1><script>x()</script><p>Jo\n<b>sells</b> tea &amp; cups.</p><img src=//x.test>"
    )
    press(page, "Keep only its text")
    expect(page.locator(".sentence")).to_have_text(["Tea", "Jo sells tea & cups."])
    expect(page.locator("#markup")).to_be_hidden()


def test_on_a_phone_the_lit_sentence_stays_in_sight_and_labels_are_legible(page):
    page.set_viewport_size(PHONE)
    page.get_by_label("Keep doubtful facts").check()
    extract(page, "Jo, Al, Bo and Ed sell tea, cups, hats, pens and maps. Jo sells " + "tea" * 40)
    last = page.locator("#sentence-0 .facts button").nth(19)
    last.click()
    expect(page.locator("#sentence-0 .facts button").first).not_to_be_in_viewport()
    expect(page.locator("#sentence-0 .sentence mark.object")).to_be_in_viewport()
    press(page, "Graph")
    size = "box => parseFloat(getComputedStyle(box).fontSize) * box.currentCSSZoom"
    eventually(lambda: page.locator(".edge").first.evaluate(size) >= 13, 10)  # labels are replaced by the layout
    page.get_by_label("Compare two methods").check()
    finished(page)
    for view in ("Graph", "Sentences"):
        press(page, view)
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
