"""`/docs` in Chromium."""

from playwright.sync_api import expect, sync_playwright
from processes import program


def test_the_reference_loads_nothing_from_outside_and_can_try_a_request(service):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=program("chromium")).new_page()
        requested = []
        page.on("request", lambda request: requested.append(request.url))
        page.goto(f"{service.url}/docs")
        page.locator('[data-path="/extract"]').click()
        page.get_by_role("button", name="Try it out").click()
        page.get_by_role("button", name="Execute").click()
        expect(page.locator(".live-responses-table")).to_contain_text("does not originate", timeout=30_000)
        assert [url for url in requested if not url.startswith((service.url, "data:"))] == []
