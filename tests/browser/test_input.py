"""Double taps, held keys, other keyboards, and the sign editor."""

import re

import pytest
from playwright.sync_api import expect
from support.example_page import (
    await_answers,
    button,
    hurried,
    invite,
    middle,
    moves,
    play_alone,
    play_with_a_friend,
    seat,
    with_sign,
)

import jackpot as jp


def double_tap(page, name):
    target = button(page, name)
    target.scroll_into_view_if_needed()
    page.keyboard.press("Shift")  # So that the first tap is not soon after an earlier one.
    with hurried(page):
        for point in [middle(target)] * 2:
            page.mouse.click(*point)


def fired(page):
    return [move["tell"] for move in moves(page) if move["type"] == "fire"]


def test_a_double_tap_suspects_once(visit, site):
    _, bola = play_with_a_friend(visit, site, "Bola", "Team B")
    double_tap(bola, "Suspect Ngozi")
    expect(seat(bola, 0).locator(".shown")).to_contain_text("Caught!")
    assert len(moves(bola)) == 1
    await_answers(bola)
    button(bola, "Suspect Ngozi").click()
    assert len(moves(bola)) == 2


@pytest.mark.parametrize("settings", [{"new_game": with_sign("wink wink")}])
def test_a_tell_is_fired_twice_only_on_purpose(visit, site):
    page = play_alone(visit, site)
    double_tap(page, "nod")
    button(page, "cap").focus()
    for _ in range(6):
        page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    await_answers(page)
    button(page, "cap").click()
    double_tap(page, "wink")
    assert fired(page) == ["nod", "cap", "cap", "wink", "wink"]
    expect(page.locator("#advice")).to_contain_text("You gave the sign.")


def test_a_second_tap_does_not_reach_what_the_first_uncovered(visit, site):
    page = visit(site.url)
    invite(page)
    x, y = middle(button(page, "Start the game"))
    with hurried(page):
        page.mouse.click(x, y)
        expect(page.locator("#hand button")).to_have_count(5)
        page.mouse.click(x, y)
    assert moves(page) == []
    page.mouse.click(x, y)
    assert len(moves(page)) == 1  # So there is a button there.


def test_a_double_tap_opens_one_table(visit, site):
    slow = """const answered = new Promise((resolve) => (window.answer = resolve)), ask = fetch;
        window.asked = 0;
        window.fetch = (...parts) => (asked++, answered.then(() => ask(...parts)));"""
    page = visit(site.url, script=slow)
    double_tap(page, "Play now")
    assert page.evaluate("answer(), asked") == 1
    expect(page.locator("#hand button")).to_have_count(5)


def test_shortcuts_work_on_other_keyboards(visit, site):
    page = play_alone(visit, site)
    azerty = [("q", "KeyA"), (",", "KeyM"), ("&", "Digit1")]
    cyrillic = [("ц", "KeyW"), ("я", "KeyZ")]
    for key, code in azerty + cyrillic:
        page.dispatch_event("body", "keydown", {"key": key, "code": code})
    assert moves(page) == [
        {"type": "fire", "seat": 0, "tell": "sip"},
        {"type": "pass", "seat": 0, "card": "3C"},
        {"type": "fire", "seat": 0, "tell": "yawn"},
        {"type": "suspect", "seat": 0, "target": 1},
    ]


def test_the_sign_editor_takes_backspace_and_enter(visit, site):
    page = play_alone(visit, site)
    button(page, "Change").click()
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("Pick a tell first.")
    for tell in ("wink", "wink", "nod"):
        button(page.get_by_role("dialog"), tell).click()
    page.keyboard.press("Backspace")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert moves(page) == [{"type": "set_sign", "seat": 0, "sign": ["wink", "wink"]}]


def test_the_sign_editor_outlasts_a_refusal_and_hides_no_beat(visit, site):
    ngozi, bola = play_with_a_friend(visit, site, "Bola", "Team B")
    button(bola, "Change").click()
    editor = bola.get_by_role("dialog")
    button(editor, "nod").click()
    button(ngozi, "Call Jackpot for Ada").click()
    bola.get_by_role("timer").click(trial=True)  # Nothing is over it.
    button(bola, "Set the sign").click()
    expect(editor).to_contain_text(jp.Reason.SIGN_IN_BEAT.message)
    expect(bola.locator("#draft")).to_contain_text("nod")

    bola.keyboard.press("Escape")
    expect(editor).to_be_hidden()
    expect(bola.locator("#sign")).to_have_text(re.compile("sip"))
    button(bola, "Suspect Ngozi").click()
    expect(seat(bola, 0).locator(".shown")).to_contain_text("Caught!")
