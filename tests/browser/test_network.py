"""The page on a line that stalls, and at a server that stops or cannot save."""

import pytest
from playwright.sync_api import expect
from support.example_page import await_answers, button, invite, moves, play_alone, seat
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
    assert page.evaluate("rush(2000), document.getElementById('notice').hidden")
    assert not page.evaluate("rush(2000), document.getElementById('notice').hidden")
    expect(page.locator("#notice")).to_contain_text("The connection is lost")

    site.call(lambda: proxy.stall(new=False))  # The old line stays dead.
    page.evaluate("rush(2000)")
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
    page.evaluate("rush(6000)")
    page.wait_for_function("() => said.filter(({ type }) => type === 'act').length > 2")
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
    page.evaluate("rush(6000)")
    expect(page.locator(".you")).to_contain_text("Bola")


def test_a_page_finds_its_seat_again_when_the_server_is_back(visit, site):
    page = play_alone(visit, site)
    site.stop()
    expect(page.locator("#notice")).to_contain_text("The connection is lost")
    site.start()
    expect(page.locator("#notice")).to_be_hidden()
    button(page, "3 of clubs").click()
    expect(page.locator("#story")).to_contain_text("Guest passes 3♣ to Ada.")


def test_players_are_told_while_the_table_cannot_be_saved(visit, site, tmp_path):
    page = play_alone(visit, site, "phone")
    (tmp_path / "data").rename(tmp_path / "unplugged")
    page.keyboard.press("q")  # A click in Firefox would scroll its button to the middle.
    expect(page.get_by_text("Not saved")).to_be_in_viewport()
    expect(button(page, "smile")).to_be_in_viewport(ratio=1)
    (tmp_path / "unplugged").rename(tmp_path / "data")
    site.skip(0)
    expect(page.get_by_text("Not saved")).to_be_hidden()
