"""The playground in Chromium."""

import pytest
from hybrid_openie.routers import METHODS
from playwright.sync_api import expect, sync_playwright
from processes import program


@pytest.fixture
def page(service):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=program("chromium")).new_page()
        requested, errors = [], []
        page.on("request", lambda request: requested.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(service.url)
        expect(page.locator(".facts").first).to_be_visible()
        yield page
        assert errors == []
        assert all(url.startswith(service.url) for url in requested)


def test_by_keyboard_facts_light_up_and_markup_stays_text(page):
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    page.keyboard.press("Control+A")
    page.keyboard.insert_text("😀 <img src=x onerror=alert(1)> is bold.\n\nOh 😀, if Jo sells tea, Al buys cups.")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".sentence").first).to_contain_text("<img src=x onerror=alert(1)>")
    assert page.locator("img").count() == 0
    second = page.locator(".sentences > li").nth(1)
    second.locator("button").first.focus()
    expect(second.locator(".sentence mark")).to_have_text(["Jo", "sells", "tea"])
    page.keyboard.press("Tab")
    expect(second.locator(".sentence mark")).to_have_text(["Al", "buys", "cups"])
    expect(second.locator(".reason").first).to_contain_text("Not asserted: condition")
    expect(page.locator("svg .unasserted")).to_have_count(2)


def test_two_methods_side_by_side_and_the_threshold_moves_the_route(page):
    page.get_by_label("Compare two methods").check()
    left, right = page.locator(".panel").all()
    expect(right.locator(".route").first).to_be_visible()
    assert left.bounding_box()["y"] == right.bounding_box()["y"]
    assert sorted(left.locator("option").all_text_contents()) == sorted(METHODS)
    right.get_by_role("slider").press("End")
    expect(right.locator(".route")).to_have_text(["reverb"] * 4)
    right.get_by_role("slider").press("Home")
    expect(right.locator(".route")).to_have_text(["depoe · full parser"] * 4)


def test_a_phone_needs_no_sideways_scrolling(page):
    page.set_viewport_size({"width": 340, "height": 700})
    page.get_by_role("textbox").fill("Jo sells " + "tea" * 40)
    page.get_by_label("Compare two methods").check()
    expect(page.locator(".sentence").last).to_contain_text("teatea")
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
