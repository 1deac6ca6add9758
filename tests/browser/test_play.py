"""People at the table, from the home page to a rematch."""

import re

import pytest
from playwright.sync_api import expect
from support.example_page import button, finish, invite, play_alone, play_with_a_friend, seat, tap
from support.example_server import one_letter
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
    button(tunde, "Set").click()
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
    later = """() => {
        const now = performance.now;
        performance.now = () => 1500;
        rush(100);
        performance.now = now;
        return document.getElementById("beat").textContent;
    }"""
    assert ngozi.evaluate(later) == "3"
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
    tokens = {page: page.evaluate("said[0].token") for page in (ngozi, tunde)}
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
    for deals, _ in enumerate("JACKPOT", 1):
        expect(page.locator("#story .dealt")).to_have_count(deals)
        page.keyboard.press("x")
        expect(page.get_by_role("timer")).to_be_visible()
        site.skip(11)
        expect(page.get_by_role("timer")).to_be_hidden()
    expect(page.locator("#result h2")).to_have_text("Team B wins!")
    expect(page.locator("[data-team=B] .won")).to_have_text(list("JACKPOT"))
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".won")).to_have_count(0)
    expect(page.locator("#story li")).to_have_count(1)


@pytest.mark.parametrize("path", ["/tables/nothing", "/tables/nothing/", "/table"])
def test_a_wrong_link_says_so(visit, site, path):
    page = visit(site.url + path)
    expect(page.locator("#notice")).to_contain_text("There is no table at this link.")
    page.get_by_role("link", name="Open a new table").click()
    expect(button(page, "Play now")).to_be_visible()


@pytest.mark.parametrize("settings", [{"new_game": one_letter}])
def test_the_summary_credits_fours_and_links_each_missed_call_and_catch(visit, site):
    ngozi, tunde = play_with_a_friend(visit, site, "Tunde", "Team A")

    def sign():
        for tell in ("cap", "yawn"):
            button(ngozi, tell).click()
        expect(tunde.locator("#advice")).to_contain_text("Call Jackpot!")

    sign()
    site.skip(16)
    expect(tunde.locator("#advice")).not_to_contain_text("Call Jackpot!")
    sign()
    finish(site, tunde, "Call Jackpot for Ngozi")
    for name, counts in (("Ngozi", "100000"), ("Tunde", "010100")):
        expect(ngozi.get_by_role("row", name=name).get_by_role("cell")).to_have_text(list(counts))
    missed = ngozi.get_by_role("link", name="Round 1: nobody called for Ngozi")
    address = missed.evaluate("link => link.href")
    assert "/games/1#" in address
    expect(visit(address).get_by_role("region", name="Summary")).to_contain_text("Ngozi")


def test_a_team_concedes_when_all_its_people_have_asked(visit, site):
    ngozi, tunde = play_with_a_friend(visit, site, "Tunde", "Team A")
    for name in ("Concede…", "Play on", "Concede…", "Yes, concede"):
        button(ngozi, name).click()
    expect(ngozi.locator("#requests")).to_contain_text("You have asked to concede.")
    expect(tunde.locator("#requests")).to_contain_text("Ngozi asks to concede.")
    for name in ("Concede…", "Yes, concede"):
        button(tunde, name).click()
    expect(ngozi.locator("#result")).to_contain_text("Team A conceded.")
    expect(ngozi.locator("#summary h2")).to_contain_text("Team B won by concession at 0–0")


def test_the_dial_sets_the_bots_level(visit, site):
    page = visit(site.url)
    page.get_by_label("Bots' level").press("End")
    expect(page.locator("#open")).to_contain_text("10 of 10")
    invite(page)
    expect(page.locator("#options")).to_contain_text("Empty seats get level 10 bots.")
    button(page, "Start the game").click()
    expect(page.locator("#hand button")).to_have_count(5)
    expect(seat(page, 1).locator(".role")).to_have_text("level 10 bot")
    page.go_back()
    expect(button(page, "Play now")).to_be_visible()
    level = page.locator("#level-shown").inner_text()
    invite(page)
    expect(page.locator("#options")).to_contain_text(f"level {level} bots.")


def test_a_refused_name_is_explained_and_forgotten(visit, site):
    page = visit(site.url)
    page.locator("#home-name").fill("\u3164")
    button(page, "Play now").click()
    expect(page.locator("#centre")).to_contain_text("Pick a side")
    page.wait_for_function("() => heard.some((frame) => frame.refused?.code === 'bad_name')")
    assert "start" not in [said.get("type") for said in page.evaluate("said")]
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
