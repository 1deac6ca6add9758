"""People at the table, from the home page to a rematch."""

import re

import pytest
from playwright.sync_api import expect
from support.example_page import button, invite, join, play_alone, play_with_a_friend, seat, tap
from support.frame_secrets import check_frames

import jackpot as jp

MARKUP = "<img src=x>Tunde"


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
    expect(tunde.get_by_role("dialog")).to_be_hidden()
    for tell in ("wink", "nod"):
        button(ngozi, tell).click()
    expect(tunde.locator("#advice")).to_have_text("Ngozi gave the sign. Call Jackpot!")
    expect(seat(tunde, 0).locator(".window")).to_have_text("15")
    expect(watcher.locator("#tell-log li")).to_have_text([re.compile("nod"), re.compile("wink")])
    expect(seat(watcher, 0).locator(".window")).to_be_hidden()

    # The call, and a reload in its beat.
    tap(button(tunde, "Call Jackpot for Ngozi"))
    expect(ngozi.get_by_role("timer")).to_have_text("4")
    ngozi.evaluate("performance.now = () => 1500")
    expect(ngozi.get_by_role("timer")).to_have_text("3")
    expect(button(ngozi, "Suspect Ada")).to_be_disabled()
    site.skip(2)
    before_reload = tunde.evaluate("heard")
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
    heard = {page: page.evaluate("heard") for page in (ngozi, tunde, watcher)}
    heard[tunde] += before_reload
    tokens = {page: f["token"] for page in (ngozi, tunde) for f in heard[page] if "token" in f}
    for number, page in ((0, ngozi), (2, tunde), (None, watcher)):
        others = [token for owner, token in tokens.items() if owner is not page]
        check_frames(heard[page], number, record, others)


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
    expect(page.get_by_role("dialog")).to_be_hidden()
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
    expect(button(page, "Play again")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".won")).to_have_count(0)
    expect(page.locator("#story li")).to_have_count(1)


@pytest.mark.parametrize("path", ["/tables/nothing", "/tables/nothing/", "/table"])
def test_a_wrong_link_says_so(visit, site, path):
    page = visit(site.url + path)
    expect(page.locator("#notice")).to_contain_text("There is no table at this link.")
    page.get_by_role("link", name="Open a new table").click()
    expect(button(page, "Play now")).to_be_visible()


def test_a_seat_is_reclaimed_cleared_and_left(visit, site):
    ngozi = visit(site.url)
    link = invite(ngozi)
    old_phone = visit(link, "phone")
    expect(ngozi.locator("#choosing")).to_have_text("Still choosing a side: 1 visitor.")
    join(old_phone, "Bisi 🩷", "Team A")
    expect(ngozi.locator("#choosing")).to_be_hidden()
    old_phone.goto(site.url)
    expect(seat(ngozi, 2)).to_contain_text("away")
    site.skip(10)

    new_phone = visit(link, "watcher")
    button(new_phone, "That's me: Bisi 🩷").click()
    expect(new_phone.locator(".you")).to_contain_text("Bisi 🩷")
    button(new_phone, "Leave my seat").click()
    expect(ngozi.locator("#choosing")).to_have_text("Still choosing a side: Bisi 🩷.")

    ngozi.goto(site.url)
    expect(seat(new_phone, 0)).to_contain_text("away")
    site.skip(10)
    button(new_phone, "Free the seat of Ngozi").click()
    expect(new_phone.locator(".vacant")).to_have_count(4)


def test_a_second_tab_follows_the_first_to_its_seat(visit, site):
    link = invite(visit(site.url))
    first, second = visit(link, "phone"), visit(link, "phone")
    expect(second.locator("#centre")).to_contain_text("Pick a side")
    first.bring_to_front()
    join(first, "Bola", "Team B")
    second.bring_to_front()
    expect(second.locator(".you")).to_contain_text("Bola")
    button(second, "Team A").click()
    expect(seat(first, 2)).to_contain_text("Bola")
    expect(first.locator(".vacant")).to_have_count(2)


def test_a_latecomer_watches_a_game_and_plays_the_next(visit, site):
    ngozi = visit(site.url)
    ngozi.get_by_label("Word to spell").fill("ọ̀")
    ngozi.get_by_label("Sign changes").select_option("2")
    link = invite(ngozi)
    button(ngozi, "Start the game").click()
    expect(button(ngozi, "Change 2 left")).to_be_visible()
    late = visit(link, "phone")
    expect(late.get_by_text("You are watching.")).to_be_in_viewport()
    button(ngozi, "Call Jackpot for Bisi").click()
    expect(ngozi.get_by_role("timer")).to_be_visible()
    site.skip(4)
    expect(ngozi.locator(".won")).to_have_text(["Ọ̀"])
    expect(ngozi.locator("#result")).to_contain_text("Still choosing a side: 1 visitor.")

    button(late, "Take a seat").click()
    expect(button(late, "Team B")).to_be_in_viewport()
    join(late, "Bola", "Team B")
    expect(ngozi.locator("#summary h2")).to_have_text("Team B won 1–0 in 1 round")
    row = ngozi.get_by_role("row", name="Ngozi")
    expect(row.get_by_role("cell")).to_have_text(["0", "1", "0", "0"])
    address = ngozi.get_by_role("link", name="Watch the replay").evaluate("link => link.href")
    replay = visit(address)
    expect(replay.get_by_role("region", name="Summary")).to_contain_text("Ngozi")  # By script.

    button(late, "Start the game").click()
    expect(late.locator("#hand button")).to_have_count(4)
    expect(late.locator("#summary")).to_be_hidden()


def test_the_dial_sets_the_bots_level(visit, site):
    page = visit(site.url)
    page.get_by_label("Bots' level").press("End")
    expect(page.locator("#open")).to_contain_text("10 of 10")
    invite(page)
    expect(page.locator("#options")).to_contain_text("Empty seats get level 10 bots.")
    page.go_back()
    expect(button(page, "Play now")).to_be_visible()


def test_a_refused_name_is_explained_and_forgotten(visit, site):
    page = visit(site.url)
    page.locator("#home-name").fill("\u3164")
    button(page, "Play now").click()
    expect(page.locator("#centre")).to_contain_text("Pick a side")
    page.wait_for_function("() => heard.some((frame) => frame.code === 'bad_name')")
    assert "start" not in [said["type"] for said in page.evaluate("said")]
    page.goto(site.url)
    expect(button(page, "Play now")).to_be_visible()
    expect(page.locator("#home-name")).to_have_value("")


def test_a_browser_that_blocks_storage_plays_and_keeps_its_seat(visit, site):
    blocked = """for (const name of ["localStorage", "sessionStorage"]) {
        Object.defineProperty(window, name, {get() { throw new DOMException("", "SecurityError") }})
    }"""
    page = play_alone(visit, site, script=blocked)
    page.reload()
    expect(page.locator("#hand button")).to_have_count(5)
