"""The page on a line that stalls, and at a server that stops or cannot save."""

from functools import partial

import pytest
from playwright.sync_api import expect
from support.example_page import (
    await_answers,
    button,
    invite,
    moves,
    play_alone,
    play_with_a_friend,
    seat,
)
from support.example_server import unable_to_save
from support.stalling_proxy import StallingProxy

# The page's own timers run only when it is told to `rush`.
NO_TIMERS = "window.holdTimers = true"


@pytest.fixture
def proxy(site):
    proxy = site.wait(StallingProxy(site.host.port).__aenter__())
    yield proxy
    site.wait(proxy.__aexit__())


def table(site, page):
    return site.call(lambda: site.host.room(page.url).table)


def test_a_stalled_page_says_so_within_five_seconds_and_reconnects(visit, site, proxy):
    page = play_alone(visit, proxy, script=NO_TIMERS)
    site.call(proxy.stall)
    assert page.evaluate("rush(3000), document.getElementById('notice').hidden")
    assert not page.evaluate("rush(1500), document.getElementById('notice').hidden")
    expect(page.locator("#notice")).to_contain_text("The connection is lost")

    site.call(lambda: proxy.stall(new=False))  # The old line stays dead.
    page.evaluate("rush(3000)")
    expect(page.locator("#notice")).to_be_hidden()
    button(page, "3 of clubs").click()
    expect(page.locator("#story")).to_contain_text("Guest passes 3♣ to Ada.")


def test_a_move_that_a_stall_left_in_doubt_is_played_once(visit, site, proxy):
    page = play_alone(visit, proxy, script=NO_TIMERS + "; Date.now = () => 0")
    watcher = visit(page.url.replace(proxy.url, site.url), "phone")
    site.call(lambda: proxy.stall(up=False, new=False))
    button(page, "wink").click()
    button(page, "Suspect Ada").click()
    expect(seat(watcher, 0)).to_contain_text("2 suspects")
    page.evaluate("rush(7500)")
    page.wait_for_function("() => said.filter(({ action }) => action).length > 2")
    button(page, "nod").click()
    expect(page.locator("#tell-log")).to_contain_text("nod")
    assert [move.get("tell") for move in moves(page)] == ["wink", None, "wink", "nod"]
    assert [fired.tell for fired in table(site, page).state.tell_log] == ["wink", "nod"]


def test_pressing_again_on_a_stalled_line_spends_no_more(visit, site, proxy):
    page = play_alone(visit, proxy, script=NO_TIMERS)
    site.call(proxy.stall)
    for name in ["Suspect Ada", "wink"] * 2:
        button(page, name).click()
    site.call(proxy.resume)
    await_answers(page)
    state = table(site, page).state
    assert (state.suspects_left[0], state.tells_left[0]) == (2, 5)


def test_a_seat_survives_a_line_that_drops_just_after_the_join(visit, site, proxy):
    ngozi = visit(site.url)
    page = visit(invite(ngozi).replace(site.url, proxy.url), "phone", script=NO_TIMERS)
    page.get_by_label("Your name, and your side").fill("Bola")
    site.call(lambda: proxy.stall(up=False, new=False))
    button(page, "Team B").click()
    expect(seat(ngozi, 1)).to_contain_text("Bola")
    page.evaluate("rush(7500)")
    expect(page.locator(".you")).to_contain_text("Bola")


def test_a_page_finds_its_seat_again_when_the_server_is_back(visit, site):
    page = play_alone(visit, site)
    site.stop()
    expect(page.locator("#notice")).to_contain_text("The connection is lost")
    site.start()
    expect(page.locator("#notice")).to_be_hidden()
    button(page, "3 of clubs").click()
    expect(page.locator("#story")).to_contain_text("Guest passes 3♣ to Ada.")


def test_a_tell_whose_answer_a_restart_cut_off_is_fired_once(visit, site, proxy):
    page = play_alone(visit, proxy, script=NO_TIMERS + "; Date.now = () => 0")
    site.call(lambda: proxy.stall(up=False, new=False))
    button(page, "wink").click()
    while not table(site, page).state.tell_log:
        page.wait_for_timeout(10)
    site.stop()
    site.start()
    page.evaluate("rush(7500)")
    page.wait_for_function("() => said.filter(({ action }) => action).length === 2")
    await_answers(page)
    assert [fired.tell for fired in table(site, page).state.tell_log] == ["wink"]


def test_the_game_waits_and_says_why_while_it_cannot_be_saved(visit, site, tmp_path):
    page = play_alone(visit, site, "phone")
    with unable_to_save(tmp_path / "data"):
        page.keyboard.press("q")  # A click in Firefox would scroll its button to the middle.
        expect(page.get_by_text("cannot save, so the game waits")).to_be_in_viewport()
        expect(page.locator("#advice")).to_have_text("The game is paused.")
        expect(button(page, "smile")).to_be_in_viewport(ratio=1)
        site.skip(4)
    expect(page.locator("#unsaved")).to_be_hidden()
    expect(page.locator("#centre")).to_contain_text("Your pass")
    assert table(site, page).state.tell_log == ()


def test_a_page_whose_script_is_suspended_gets_a_stand_in_until_it_wakes(visit, site):
    ngozi, bola = play_with_a_friend(visit, site, "Bola", "Team B")
    if bola.context.browser.browser_type.name == "chromium":
        debugger = bola.context.new_cdp_session(bola)
        debugger.send("Debugger.enable")
        debugger.send("Debugger.pause")
        wake = debugger.detach
    else:
        bola.evaluate(NO_TIMERS)
        wake = partial(bola.evaluate, "window.holdTimers = false")
    site.skip(20, silent=[1])
    expect(seat(ngozi, 1)).to_contain_text("bot for now")
    assert len(site.call(site.host.hall.visitors, ngozi.url[-16:])) == 2
    wake()
    expect(seat(ngozi, 1).locator(".role")).to_be_hidden()
