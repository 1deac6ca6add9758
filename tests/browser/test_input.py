"""Double taps, stray presses, held keys, other keyboards, and the sign editor."""

import re

import pytest
from playwright.sync_api import expect
from support.example_page import (
    await_answers,
    button,
    finish,
    hurried,
    invite,
    middle,
    moves,
    play_alone,
    play_with_a_friend,
    seat,
    with_sign,
)
from support.example_server import one_letter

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
    page.evaluate("window.followPresses = true")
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
    greek_and_hebrew = [(";", "KeyQ"), ("'", "KeyW"), ("/", "KeyQ")]
    for key, code in azerty + cyrillic + greek_and_hebrew:
        page.dispatch_event("body", "keydown", {"key": key, "code": code})
        await_answers(page)
    assert moves(page) == [
        {"type": "fire", "seat": 0, "tell": "sip"},
        {"type": "pass", "seat": 0, "card": "3C"},
        {"type": "fire", "seat": 0, "tell": "yawn"},
        {"type": "suspect", "seat": 0, "target": 1},
        *({"type": "fire", "seat": 0, "tell": tell} for tell in ("sip", "yawn", "sip")),
    ]


def test_the_sign_editor_takes_backspace_and_enter(visit, site):
    page = play_alone(visit, site)
    button(page, "Change").click()
    page.keyboard.press("Enter")
    expect(page.locator("#toast")).to_have_text("Pick a tell first.")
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
    button(bola, "Set").click()
    expect(bola.locator("#toast")).to_contain_text(jp.Reason.SIGN_IN_BEAT.message)
    expect(bola.locator("#draft")).to_contain_text("nod")

    bola.keyboard.press("Escape")
    expect(editor).to_be_hidden()
    expect(bola.locator("#sign")).to_have_text(re.compile("sip"))
    button(bola, "Suspect Ngozi").click()
    expect(seat(bola, 0).locator(".shown")).to_contain_text("Caught!")


def test_in_the_sign_editor_each_press_does_only_what_it_was_meant_to(visit, site):
    page = play_alone(visit, site)
    button(page, "Suspect Ada").click()
    page.keyboard.press("k")
    editor = page.get_by_role("dialog")
    button(editor, "wink").focus()  # As Tab does.
    page.keyboard.press("Enter")
    double_tap(page, "nod")
    expect(page.locator("#draft .chip")).to_have_text([re.compile("wink"), re.compile("nod")])
    page.keyboard.press("Enter")
    expect(editor).to_be_hidden()
    page.keyboard.press("Enter")
    assert moves(page)[1:] == [{"type": "set_sign", "seat": 0, "sign": ["wink", "nod"]}]


@pytest.mark.parametrize("settings", [{"new_game": one_letter}])
def test_a_press_that_was_meant_for_the_last_beat_does_not_start_another_game(visit, site):
    page = play_alone(visit, site, "phone")
    page.evaluate("window.followPresses = true")
    finish(site, page)
    with hurried(page):
        page.keyboard.press("Enter")
        for _ in range(6):
            page.mouse.click(*middle(button(page, "Play again")))
    assert [said for said in page.evaluate("said") if "request" in said] == []
    button(page, "Play again").click()
    expect(page.locator("#toast")).to_have_text("Game 1: Team B won 1–0.")
    replay = visit(page.get_by_role("link", name="game 1").evaluate("link => link.href"), "phone")
    replay.get_by_role("link", name="Back").click()
    expect(replay.locator(".you")).to_contain_text("Guest")


def test_a_press_does_not_pass_a_card_that_has_just_slid_under_it(visit, site):
    ngozi, bola = play_with_a_friend(visit, site, "Bola", "Team B")
    before = ngozi.locator("#hand button").evaluate_all("cards => cards.map((card) => card.value)")
    ngozi.evaluate("window.followPresses = true")
    button(bola, "Suspect Ngozi").click()
    expect(button(ngozi, "2 of hearts")).to_have_count(0)
    after = ngozi.locator("#hand button").evaluate_all("cards => cards.map((card) => card.value)")
    changed = next(place for place in range(5) if before[place] != after[place])
    point = middle(ngozi.locator("#hand button").nth(changed))
    with hurried(ngozi):
        ngozi.mouse.click(*point)
    assert moves(ngozi) == []
    ngozi.mouse.click(*point)
    assert [move["card"] for move in moves(ngozi)] == [after[changed]]
