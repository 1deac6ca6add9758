"""People at the table, in Chromium."""

import re
from itertools import combinations

import pytest
from playwright.sync_api import expect
from support.frame_secrets import check_frames

import jackpot as jp

MARKUP = "<img src=x>Tunde"
SCREENS = [(1280, 800), (1366, 650), (820, 1100), (375, 667), (360, 560), (800, 360)]


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def seat(page, number):
    return page.locator(f"[data-seat='{number}']")


def play_alone(visit, site):
    page = visit(site.url)
    button(page, "Play now").click()
    expect(page.locator("#hand button")).to_have_count(5)
    return page


def play_with_a_friend(visit, site, name, team):
    host = visit(site.url)
    host.locator("#home-name").fill("Ngozi")
    button(host, "Invite friends").click()
    expect(seat(host, 0)).to_contain_text("Ngozi")
    friend = visit(host.get_by_label("Share this link").input_value(), "phone")
    friend.get_by_label("Your name, and your side").fill(name)
    button(friend, team).click()
    expect(host.locator("#seats")).to_contain_text(name)
    button(host, "Start the game").click()
    expect(host.locator("#hand button")).to_have_count(5)
    expect(friend.locator("#hand button")).to_have_count(4)
    return host, friend


def test_partners_play_from_the_lobby_to_a_jackpot(visit, site):
    ngozi, tunde = play_with_a_friend(visit, site, MARKUP, "Team A")
    watcher = visit(ngozi.url, "watcher")
    expect(seat(tunde, 2)).to_have_class(re.compile("you"))

    # The pass goes round.
    expect(button(tunde, "2 of spades")).to_be_disabled()
    button(ngozi, "3 of clubs").click()
    expect(tunde.locator("#centre")).to_contain_text("Ada is passing")
    site.skip(2)
    button(tunde, "2 of spades").click()
    expect(seat(ngozi, 3)).to_have_class(re.compile("holder"))

    # A suspect shows a hand to everyone.
    button(tunde, "Suspect Ada").click()
    expect(seat(watcher, 1).locator(".shown .card")).to_have_count(4)
    expect(seat(watcher, 1).locator(".shown")).to_contain_text("No four")
    expect(seat(ngozi, 2)).to_contain_text("2 suspects")

    # One changes the sign, and the other gives it.
    button(tunde, "Change").click()
    for tell in ("wink", "nod"):
        button(tunde.get_by_role("dialog"), tell).click()
    button(tunde, "Set the sign").click()
    expect(ngozi.locator("#advice")).to_have_text("Four hearts! Fire wink, then nod.")
    for tell in ("wink", "nod"):
        button(ngozi, tell).click()
    expect(tunde.locator("#advice")).to_have_text("Ngozi gave the sign. Call Jackpot!")
    expect(seat(tunde, 0).locator(".window")).to_have_text("15")
    expect(watcher.locator("#tell-log li")).to_have_text([re.compile("nod"), re.compile("wink")])
    expect(seat(watcher, 0).locator(".window")).to_be_hidden()

    # The call, and a reload in its beat.
    button(tunde, "Call Jackpot for Ngozi").tap()
    expect(ngozi.get_by_role("timer")).to_have_text("4")
    ngozi.evaluate("performance.now = () => 1500")
    expect(ngozi.get_by_role("timer")).to_have_text("3")
    expect(button(ngozi, "Suspect Ada")).to_be_disabled()
    site.skip(2)
    tunde.reload()
    expect(tunde.get_by_role("timer")).to_have_text("2")
    expect(tunde.locator("#advice")).to_contain_text("You called for Ngozi")
    expect(ngozi.locator("#advice")).to_contain_text("Your team has called")

    site.skip(2)
    for page in (ngozi, tunde, watcher):
        expect(page.locator("#result h2")).to_have_text("Jackpot!")
        expect(page.locator("#result")).to_contain_text(f"{MARKUP} called for Ngozi.")
        expect(page.locator("[data-team=A] .won")).to_have_text(["J"])
        expect(page.locator("img")).to_have_count(0)
    site.skip(7)
    for page in (ngozi, tunde, watcher):
        expect(page.locator("#result")).to_be_hidden()

    record = site.call(lambda: site.host.room(ngozi.url).table.record)
    tokens = {page: f["token"] for page in (ngozi, tunde) for f in page.heard if "token" in f}
    for number, page in ((0, ngozi), (2, tunde), (None, watcher)):
        others = [token for owner, token in tokens.items() if owner is not page]
        check_frames(page.heard, number, record, others)


def test_only_the_callers_learn_why_a_call_misfired(visit, site):
    ngozi, bola = play_with_a_friend(visit, site, "Bola", "Team B")
    button(bola, "Call Jackpot for Bisi").click()
    button(ngozi, "Suspect Bola").click()
    expect(button(ngozi, "Suspect Bisi")).to_be_disabled()
    site.skip(4)
    expect(bola.locator("#result")).to_contain_text("Bola called for Bisi, who had no four.")
    expect(ngozi.locator("#result")).to_contain_text("Bola called for Bisi, and it misfired.")


def test_a_player_is_caught_and_then_leaves_their_seat_to_a_bot(visit, site):
    ngozi, bola = play_with_a_friend(visit, site, "Bola", "Team B")
    button(bola, "Suspect Ngozi").click()
    expect(bola.locator("#story")).to_contain_text("caught! Ngozi loses 2♥ 5♥.")
    expect(bola.locator("#centre")).to_contain_text("discard 2")
    expect(button(ngozi, "2 of hearts")).to_have_count(0)
    expect(ngozi.locator("#hand button")).to_have_count(5)

    ngozi.goto(site.url)
    expect(seat(bola, 0)).to_contain_text("away")
    site.skip(site.host.settings.grace)
    expect(seat(bola, 0)).to_contain_text("bot for now")


def test_a_game_by_keyboard_alone(visit, site):
    page = visit(site.url)
    expect(button(page, "Play now")).to_be_visible()
    for key in ("Tab", "Z", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#hand button")).to_have_count(5)
    expect(seat(page, 0).locator(".name")).to_have_text("Z")

    page.keyboard.press("1")
    expect(page.locator("#hand button")).to_have_count(4)
    page.keyboard.press("1")
    expect(page.locator("#toast")).to_have_text(jp.Reason.NOT_HOLDER.message)
    for key in "kqak":
        page.keyboard.press(key)
    expect(page.locator("#sign")).to_have_text(re.compile("sip.*wink"))
    page.keyboard.press("q")
    expect(page.locator("#tell-log")).to_contain_text("sip")
    page.keyboard.press("z")
    expect(page.locator("#story")).to_contain_text("Z suspects Ada")
    page.keyboard.press("x")
    expect(page.get_by_role("timer")).to_be_visible()


def test_a_game_ends_and_another_begins(visit, site):
    page = play_alone(visit, site)
    for _ in "JACKPOT":
        page.keyboard.press("x")
        expect(page.get_by_role("timer")).to_be_visible()
        site.skip(11)
        expect(page.get_by_role("timer")).to_be_hidden()
    expect(page.locator("#result h2")).to_have_text("Team B wins!")
    expect(page.locator("[data-team=B] .won")).to_have_text(list("JACKPOT"))
    button(page, "Play again").click()
    expect(page.locator(".won")).to_have_count(0)
    expect(page.locator("#story li")).to_have_count(1)


def test_a_page_finds_its_seat_again_when_the_server_is_back(visit, site):
    page = play_alone(visit, site)
    site.stop()
    expect(page.locator("#notice")).to_contain_text("The connection is lost")
    site.start()
    expect(page.locator("#notice")).to_be_hidden()
    button(page, "3 of clubs").click()
    expect(page.locator("#story")).to_contain_text("Guest passes 3♣ to Ada.")


def test_a_wrong_link_says_so(visit, site):
    page = visit(f"{site.url}/tables/nothing")
    expect(page.locator("#notice")).to_contain_text("There is no table at this link.")
    page.get_by_role("link", name="Open a new table").click()
    expect(button(page, "Play now")).to_be_visible()


@pytest.mark.parametrize("players", [4, 6, 8])
def test_all_that_you_act_on_fits_the_screen(visit, site, players):
    page = visit(site.url)
    page.locator("#home-name").fill("W" * 20)
    page.get_by_role("radio", name=str(players)).check()
    button(page, "Play now").click()
    expect(page.locator("#hand button")).to_have_count(5)
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        boxes = page.locator(".seat, #centre, #hand, #advice, #sign-bar, .tell, #bar").evaluate_all(
            "parts => parts.map(part => part.getBoundingClientRect().toJSON())"
        )
        assert len(boxes) == players + 17
        for box in boxes:
            assert 0 <= box["left"] < box["right"] <= width
            assert 0 <= box["top"] < box["bottom"] <= height
        for a, b in combinations(boxes, 2):
            across = min(a["right"], b["right"]) - max(a["left"], b["left"])
            down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
            assert min(across, down) < 1, (width, height, a, b)
