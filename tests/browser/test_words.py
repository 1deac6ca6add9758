"""What the page says must be so."""

import re

import attrs
import pytest
from playwright.sync_api import expect
from support.example_page import button, invite, join, leave, play_alone, play_with_a_friend, seat
from support.example_server import BOTS, Passer, worked_example

import jackpot as jp


def with_rules(**options):
    return [{"new_game": lambda rules: worked_example(attrs.evolve(rules, **options))}]


def set_sign(page, *tells):
    button(page, re.compile("^Change")).click()
    for tell in tells:
        button(page.get_by_role("dialog"), tell).click()
    button(page, re.compile("^Set")).click()
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_a_sign_is_called_new_only_if_it_is_and_your_pass_stays_up(visit, site):
    ngozi, bola = play_with_a_friend(visit, site, "Bola", "Team B")
    for sign, news in ((["cap", "yawn"], "set the same sign again"), (["nod"], "has a new sign")):
        set_sign(ngozi, *sign)
        expect(ngozi.locator("#centre p")).to_have_text(["Your pass", f"Your team {news}"])
        expect(bola.locator(".headline")).to_have_text("Team A set its sign")


@pytest.mark.parametrize("settings", with_rules(tells_per_round=2))
def test_advice_asks_for_no_more_tells_than_are_left(visit, site):
    page = play_alone(visit, site)
    expect(page.locator(".tell.next")).to_have_attribute("data-tell", "cap")
    button(page, "nod").click()
    expect(page.locator("#advice")).to_contain_text("too few tells for the sign")
    expect(page.locator(".tell.next")).to_have_count(0)
    set_sign(page, "wink")
    expect(page.locator("#advice")).to_have_text("Four hearts! Fire wink.")


def test_a_sign_with_no_four_is_warned_of_and_none_lights_up_in_a_beat(visit, site):
    ngozi, tunde = play_with_a_friend(visit, site, "Tunde", "Team A")
    button(tunde, "cap").click()
    expect(tunde.locator(".tell.risky")).to_have_attribute("data-tell", "yawn")
    button(tunde, "yawn").click()
    expect(tunde.locator("#advice")).to_contain_text("You gave the sign with no four!")

    for tell in ("cap", "yawn"):
        button(ngozi, tell).click()
    button(tunde, "Call Jackpot for Ngozi").click()
    expect(ngozi.locator("#advice")).to_contain_text("Your team has called")
    expect(ngozi.locator(".tell.next")).to_have_count(0)


def test_the_log_names_the_table_and_a_watcher_sees_a_pause_in_a_beat(visit, site):
    page = play_alone(visit, site)
    watcher = visit(page.url, "phone")
    site.skip(20)
    expect(watcher.locator("#story")).to_contain_text("The table, for Guest, passes")
    button(page, "Call Jackpot for Bisi").click()
    expect(watcher.get_by_role("timer")).to_be_visible()
    page.goto(site.url)
    expect(watcher.locator("#centre")).to_contain_text("Paused until a player is back")


def test_the_help_is_whole_and_a_solo_game_waits_for_it(visit, site):
    page = play_alone(visit, site)
    expect(page.locator("#in-the-room")).to_be_hidden()
    button(page, "How to play").click()
    help_text = page.get_by_role("dialog")
    for fact in (
        "The game is paused.",
        "A tell is a gesture",
        "Each deal gives you a new sign",
        "3 suspects a round",
        "one that catches a four is free",
        "After 20 seconds, the table passes for you",
        "15 seconds to call Jackpot",
    ):
        expect(help_text).to_contain_text(fact, use_inner_text=True)
    site.skip(60)
    button(page, "Back").click()
    expect(page.locator("#centre")).to_contain_text("Your pass")


def test_a_table_in_the_room_is_marked_and_has_its_own_help(visit, site):
    page = visit(site.url)
    page.get_by_role("checkbox", name="In the room").check()
    page.get_by_label("Word (1–16 letters)").fill("suya")
    friend = visit(invite(page), "phone")
    join(friend, "Tunde", "Team A")
    button(page, "Start the game").click()
    expect(page.locator("#advice")).to_contain_text("Signal to your team")
    leave(site, friend, page, 2)
    site.skip(10)
    expect(page.locator("#advice")).to_contain_text("Fire cap, then yawn.")  # For a bot to see.
    expect(page.locator("#in-the-room")).to_be_visible()
    button(page, "How to play").click()
    text = page.get_by_role("dialog").inner_text()
    assert "The four alone decides" in text
    assert "Spell SUYA" in text
    assert "15 seconds" not in text


@pytest.mark.parametrize("settings", with_rules(passes_per_player=1, max_moves=5))
def test_a_dead_deal_and_a_draw_say_why(visit, site):
    page = play_alone(visit, site)
    button(page, "3 of clubs").click()
    expect(seat(page, 1).locator(".fifth")).to_be_visible()
    site.skip(6.5)
    expect(page.locator("#result")).to_contain_text("The round reached its limit of 4 passes.")
    site.skip(20)
    expect(page.locator("#result")).to_contain_text("The game reached its limit of 5 moves.")


def test_no_call_is_urged_for_a_partner_who_has_been_shown_with_no_four(visit, site):
    ngozi = visit(site.url)
    link = invite(ngozi)
    tunde, bola = visit(link, "phone"), visit(link, "watcher")
    join(tunde, "Tunde", "Team A")
    join(bola, "Bola", "Team B")
    button(ngozi, "Start the game").click()
    button(ngozi, "3 of clubs").click()
    for _ in range(2):  # Shown after the sign, and then before it.
        for tell in ("cap", "yawn"):
            button(tunde, tell).click()
        if not bola.locator("#story .suspected").count():
            expect(ngozi.locator("#advice")).to_contain_text("Call Jackpot!")
            button(bola, "Suspect Tunde").click()
        expect(ngozi.locator("#advice")).to_have_text("Four hearts! Fire cap, then yawn.")
    expect(ngozi.locator("#tell-log li")).to_have_count(4)
    expect(ngozi.locator(".signed")).to_have_count(0)
    expect(tunde.locator("#advice")).to_contain_text("You gave the sign with no four!")


@pytest.mark.parametrize("settings", with_rules(in_the_room=True))
def test_in_the_room_nobody_is_told_to_go_by_signs(visit, site):
    ngozi, bola = play_with_a_friend(visit, site, "Bola", "Team B")
    button(ngozi, "Call Jackpot for Ada").click()
    expect(bola.locator("#advice")).to_have_text("They called! Suspect whoever may hold a four.")


@pytest.mark.parametrize("settings", with_rules(sign_changes_per_round=1))
def test_with_no_changes_left_the_page_says_that(visit, site):
    page = play_alone(visit, site)
    set_sign(page, "nod")
    button(page, "Change 0 left").click(force=True)
    expect(page.locator("#toast")).to_have_text(jp.Reason.NO_SIGN_CHANGES_LEFT.message)


class Winker(Passer):
    """In seat 1, it winks before all else."""

    def act(self, view, news):
        return jp.Fire(1, "wink") if view.seat == 1 and not view.tell_log else None


def test_a_long_round_keeps_its_shown_hands_and_its_credits(visit, site, monkeypatch):
    monkeypatch.setitem(BOTS, "level2", Winker)
    ngozi, bola = play_with_a_friend(visit, site, "Bola", "Team B")
    button(ngozi, "Suspect Bola").click()
    leave(site, bola, ngozi, 1)
    site.skip(14)

    def fidget():
        with site.host.hall.locked(ngozi.url[-16:]) as room:
            for _ in range(150):
                room.table.submit(0, jp.SetSign(0, ["nod"]), site.host.now)

    site.call(fidget)
    for _ in ("live", "reloaded"):
        expect(ngozi.locator("#story .sign_changed")).to_have_count(150)
        expect(ngozi.locator("#story .suspected")).to_contain_text("7♣ 8♣ 4♦ A♠")
        expect(ngozi.locator("#tell-log")).to_contain_text("Bola's stand-in")
        ngozi.reload()
