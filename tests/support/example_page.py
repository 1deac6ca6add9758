"""Steps that the tests of the browser table's page share."""

import contextlib

from playwright.sync_api import expect

import jackpot as jp
from support.example_server import HANDS, MORE_HANDS

TELLS = "sip yawn shrug tap phone cap wink cough nod stretch scratch whistle"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def tap(locator):
    """Playwright's taps do nothing in Firefox, which gets a click instead."""
    if locator.page.context.browser.browser_type.name == "firefox":
        locator.click()
    else:
        locator.tap()


def seat(page, number):
    return page.locator(f"[data-seat='{number}']")


def with_sign(sign):
    """Makes games like the worked example, in which team A has this sign."""
    return lambda rules: jp.arrange(
        rules, (HANDS + MORE_HANDS)[: rules.players], signs=[sign, "sip"], tells=TELLS.split()
    )


def play_alone(visit, site, window="desktop", **options):
    page = visit(site.url, window, **options)
    button(page, "Play now").click()
    expect(page.locator("#hand button")).to_have_count(5)
    return page


def invite(page, name="Ngozi"):
    """Open a lobby from the home page, and give its link."""
    page.locator("#home-name").fill(name)
    button(page, "Invite friends").click()
    expect(seat(page, 0)).to_contain_text(name)
    return page.get_by_label("Share this link").input_value()


def join(page, name, team):
    page.get_by_label("Your name, and your side").fill(name)
    button(page, team).click()
    expect(page.locator(".you")).to_contain_text(name)


def play_with_a_friend(visit, site, name, team):
    host = visit(site.url)
    friend = visit(invite(host), "phone")
    join(friend, name, team)
    button(host, "Start the game").click()
    expect(host.locator("#hand button")).to_have_count(5)
    expect(friend.locator("#hand button")).to_have_count(4)
    return host, friend


def finish(site, page, caller="Call Jackpot for Bisi"):
    """End a game of one letter, with a misfire."""
    button(page, caller).click()
    expect(page.get_by_role("timer")).to_be_visible()
    site.skip(4)
    expect(page.locator("#summary")).to_be_visible()


def leave(site, page, watcher, number):
    """Close a player's page, and wait until another has heard of that."""
    page.goto(site.url)
    expect(seat(watcher, number)).to_contain_text("away")


def moves(page):
    """Each action that a page has sent."""
    return [said["action"] for said in page.evaluate("said") if "action" in said]


def await_answers(page):
    """Wait until the server has answered all that a page has asked."""
    page.wait_for_function("() => said.every((a) => !a.key || heard.some((b) => b.key === a.key))")


@contextlib.contextmanager
def hurried(page):
    """Presses in this block are 100 ms apart."""
    page.evaluate("window.hurried = true")
    yield
    page.evaluate("window.hurried = false")


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
