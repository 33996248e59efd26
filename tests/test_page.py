"""The chat page in headless Chromium."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.helpers import program

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    path = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser, server):
    page, origin = browser.new_page(), f"http://127.0.0.1:{server.port}/"
    addresses, errors = [], []
    page.on("request", lambda request: addresses.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(f"{origin}webhooks/rest/chat")
    yield page
    assert all(address.startswith(origin) for address in addresses) and not errors
    page.close()


def say(page, *messages):
    for message in messages:
        page.get_by_label("Message").fill(message)
        page.keyboard.press("Enter")
    expect(page.locator(".exchange").last.locator(".resolution .verdict")).to_be_visible()


def test_a_rewrite_stands_beside_its_message_and_its_source_is_marked(page):
    say(page, "😀故宫几点开门", "门票多少钱", "谢谢")
    first, second, third = page.locator(".exchange").all()
    expect(second.locator(".typed")).to_have_text("门票多少钱")
    expect(second.locator(".rewrite")).to_have_text("故宫门票多少钱")
    expect(second.locator(".verdict")).to_contain_text("Rewritten: ellipsis · confidence")
    expect(first.locator("mark")).to_have_text("故宫")
    expect(third.locator(".verdict")).to_contain_text("(complete)")


def test_a_picked_button_title_is_marked_and_a_button_can_be_clicked(page):
    say(page, "/offer", "第二个门票多少钱")
    expect(page.locator("button mark")).to_have_text("豫园")
    page.get_by_role("button", name="天坛").click()
    expect(page.locator(".reply").last).to_contain_text("你好")


def test_users_text_stays_text(page):
    markup = "<img src=x onerror=alert(1)><b>故宫</b>几点开门"
    say(page, markup, "门票多少钱")
    expect(page.locator(".typed").first).to_have_text(markup)
    expect(page.locator("main img, main b")).to_have_count(0)


def test_a_refusal_is_shown(page):
    page.route("**/webhook?*", lambda route: route.fulfill(status=401, json={"error": "the token is wrong"}))
    say(page, "你好")
    expect(page.locator(".failed")).to_contain_text("the token is wrong")
