"""Who gets a seat, and what those who do not are told."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect
from support.example_client import Visitor, on_a_loop
from support.example_page import button, finish, invite, join, leave, play_alone, seat
from support.example_server import one_letter

NAME = "Your name, and your side"
ONE_LETTER = [{"new_game": one_letter}]


def seat_others(site, link, *people):
    """Seat people who then go away."""

    @on_a_loop
    async def sit():
        for who in people:
            await Visitor.seated(link, *who)

    with ThreadPoolExecutor(1) as thread:  # Playwright has a loop on this one.
        thread.submit(sit).result()


def test_a_name_takes_no_seat_without_a_question_and_the_loser_is_told(visit, site):
    host = visit(site.url)
    link = invite(host)
    friend = visit(link, "phone")
    leave(site, host, friend, 0)
    site.skip(12)
    expect(friend.locator("#absent")).to_contain_text("Ngozi is away. Is that you?")
    friend.get_by_label(NAME).fill("Ngozi")
    button(friend, "Team B").click()
    expect(friend.locator("#toast")).to_contain_text("If not, pick another name.")
    expect(friend.locator(".you")).to_have_count(0)

    button(friend, "That's me: Ngozi").click()
    expect(friend.locator(".you")).to_contain_text("Ngozi")
    host.goto(link)
    expect(host.locator("#standing")).to_contain_text("took your seat while you were away.")
    button(friend, "Leave my seat").click()
    expect(host.locator(".vacant")).to_have_count(4)


def test_a_full_table_says_so_and_a_side_with_an_absentee_says_how_to_get_in(visit, site):
    link = invite(ngozi := visit(site.url))
    seat_others(site, link, ("Tunde", "A"), ("Bola", "B"), ("Bisi 🩷", "B"))
    late = visit(link, "phone")
    expect(ngozi.locator("#choosing")).to_have_text("Still choosing a side: 1 visitor.")
    expect(late.locator("#standing")).to_have_text("The table is full. You can watch.")
    site.skip(12)
    expect(late.locator("#standing")).to_contain_text("or free a seat.")
    expect(button(late, "Team A")).to_be_disabled()
    button(late, "Team A").click(force=True)
    expect(late.locator("#toast")).to_have_text("Team A is full. Free Tunde's seat first.")
    button(ngozi, "Start the game").click()
    expect(late.locator("#standing")).to_have_text("The table is full. You can watch.")
    for name in ("Concede…", "Yes, concede"):
        site.skip(12)
        button(ngozi, name).click()
    expect(late.locator("#result")).to_contain_text("The table is full.")
    button(late, "Free the seat of Bisi 🩷").click()
    button(late, "Take a seat").click()
    expect(seat(ngozi, 3)).to_contain_text("Guest")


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


def test_a_refused_rename_leaves_the_box(visit, site):
    friend = visit(invite(visit(site.url)), "phone")
    join(friend, "Bola", "Team B")
    friend.get_by_label(NAME).select_text()
    friend.get_by_label(NAME).press_sequentially("ngozi")
    friend.keyboard.press("Enter")
    expect(friend.locator("#toast")).to_have_text("Someone here is already called Ngozi.")
    expect(friend.get_by_label(NAME)).to_have_value("Bola")


def ask_for_a_seat(visit, ngozi):
    late = visit(ngozi.url, "phone")
    expect(late.get_by_text("You are watching.")).to_be_in_viewport()
    late.get_by_label(NAME).fill("Bola")
    button(late, "Team B").click()
    expect(late.locator("#standing")).to_contain_text("You have Ada's seat in the next game")
    expect(ngozi.locator("#requests")).to_contain_text("Bola has Ada's seat in the next game.")
    expect(late.locator("#hand")).to_be_hidden()
    return late


@pytest.mark.parametrize("settings", ONE_LETTER)
def test_a_watcher_who_has_asked_for_a_seat_is_in_the_next_game(visit, site):
    ngozi = play_alone(visit, site)
    late = ask_for_a_seat(visit, ngozi)
    finish(site, ngozi)
    expect(late.locator("#result h2")).to_have_text("Team B wins!")
    button(ngozi, "Play again").click()
    expect(late.locator("#hand button")).to_have_count(5)
    expect(seat(ngozi, 1)).to_contain_text("Bola")


def test_a_player_lets_a_watcher_in_at_once(visit, site):
    ngozi = play_alone(visit, site)
    late = ask_for_a_seat(visit, ngozi)
    button(ngozi, "Let in now").click()
    button(late, "Suspect Guest").click()
    expect(ngozi.locator("#story")).to_contain_text("Bola suspects Guest")
    for name in ("Concede…", "Yes, concede"):
        button(ngozi, name).click()
    expect(ngozi.get_by_role("link", name="Round 1: Bola caught Guest")).to_be_visible()
