"""The replay page, opened from a file."""

import re
import subprocess
from pathlib import Path

import attrs
import pytest
from playwright.sync_api import expect
from support.catalogues import Rewriting
from support.chromium import DESKTOP, PHONE
from support.replays import NASTY_NAMES, SIGN, game, random_game

import jackpot as jp
from jackpot import review
from jackpot.bots import Collector
from jackpot.review import ALL

NAMES = {f"seat {n}": name for n, name in enumerate(["Ada", "Bisi", "Chidi", "Dayo"])}
TWO_ROUNDS = [*SIGN, jp.Call(2), jp.Suspect(1, 2), jp.Tick(), jp.Deal(), jp.Call(1), jp.Tick()]
RECORD = game(*TWO_ROUNDS, tags=NAMES | {"team A": "Lions"})


@pytest.fixture
def show(browser, tmp_path):
    """Open a page, offline. A script error, a broken policy or any request fails the test."""
    contexts, faults = [], []

    def show(html, link="", device=DESKTOP, **options):
        path = tmp_path / f"replay-{len(contexts)}.html"
        path.write_text(html, encoding="utf-8")
        contexts.append(browser.new_context(offline=True, **device, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: faults.append(line.text))
        page.on("request", lambda it: it.url.startswith(path.as_uri()) or faults.append(it.url))
        page.goto(path.as_uri() + link)
        return page

    yield show
    for context in contexts:
        context.close()
    assert faults == []


def hands(page):
    """Each seat's cards that lie face up."""
    seats = page.locator(".seat").all()
    faces = (seat.locator(".card:not(.back)").all_text_contents() for seat in seats)
    return [tuple(map(jp.Card.parse, cards)) for cards in faces]


def badges(page, seat):
    return page.locator(f"[data-seat='{seat}'] .badges b").all_text_contents()


def now(page):
    return page.locator(".now")


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_stepping_shows_each_states_hands(show):
    record = jp.play(jp.Rules(players=4), [Collector] * 4, seed=7, rounds=1)
    page = show(review.html(record, ALL))
    for _, _, state in record.steps():
        assert hands(page) == list(state.hands)
        page.keyboard.press("ArrowRight")
    expect(page.locator("#score .won")).to_have_count(1)


def test_a_round_can_be_read_at_a_glance(show):
    page = show(review.html(RECORD, ALL))
    expect(page.locator("#verdict")).to_contain_text("Jackpot for Lions: Chidi called for Ada.")
    expect(page.locator("#verdict")).to_contain_text("Bisi suspected Chidi, not Ada")
    for lane, selector, count in [
        (0, ".tell", 2),
        (0, ".four", 1),
        (0, ".signed", 1),
        (2, ".call", 1),
        (1, ".miss", 1),
    ]:
        expect(page.locator(f"[data-lane='{lane}'] {selector}")).to_have_count(count)
    page.get_by_role("button", name="Go to the call").click()
    expect(now(page)).to_have_text("Chidi calls Jackpot for Ada!")
    assert [badges(page, seat) for seat in range(3)] == [["four", "signed", "named"], [], ["calls"]]
    expect(page.locator("#log .current")).to_contain_text("Chidi calls Jackpot for Ada!")
    names = page.locator(".name bdi")
    assert not names.evaluate_all("all => all.some(e => e.scrollWidth > e.clientWidth)")
    expect(page.locator("#result")).to_contain_text("unfinished. Lions 2, Team B 0.")


@pytest.mark.parametrize("own_page", [False, True])
def test_a_seats_view_shows_what_that_seat_saw(show, own_page):
    page = show(review.html(RECORD, 1 if own_page else ALL), "#round=1&step=3")
    if own_page:
        expect(page.get_by_label("Seen by")).to_be_disabled()
    else:
        page.get_by_label("Seen by").select_option(label="Bisi")
    expect(now(page)).to_contain_text("Lions")
    expect(now(page)).not_to_contain_text("Chidi")
    assert hands(page) == [(), RECORD.start.hands[1], (), ()]
    expect(page.locator(".badges b, #timeline .four, #timeline .signed")).to_have_count(0)
    expect(page.locator("[data-lane='A'] .call")).to_have_count(1)
    assert "cap, yawn" not in " ".join(page.locator(".middle, #verdict, #log").all_inner_texts())
    assert "signed" not in page.locator("#verdict").inner_text()
    page.get_by_label("Step forward").click()
    assert (hands(page)[2], badges(page, 2)) == (RECORD.start.hands[2], ["shown"])


def test_it_works_by_keyboard_alone(show):
    page = show(review.html(RECORD, ALL))
    for key, text in [
        ("ArrowRight", "Ada adjusts a cap."),
        ("Shift+ArrowRight", "Chidi calls Jackpot for Ada!"),
        ("ArrowLeft", "Ada yawns."),
        ("n", "Bisi deals."),
        ("P", "Ada deals."),
    ]:
        page.keyboard.press(key)
        expect(now(page)).to_have_text(text)
        expect(page.get_by_role("status")).to_contain_text(text)
    page.keyboard.press("v")
    assert hands(page) == [()] * 4
    for _ in range(3):  # Past the choice of view and the first round.
        page.keyboard.press("Tab")
    page.keyboard.press("Space")
    expect(page.locator("#verdict h2")).to_have_text("Round 2")
    expect(page.locator("#play")).to_have_accessible_name("Play")


def test_it_plays_at_the_games_pace_and_stops_at_the_end(show):
    page = show(review.html(RECORD, ALL))
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    page.keyboard.press("Space")
    page.clock.run_for(2500)
    expect(now(page)).to_have_text("Ada yawns.")
    page.get_by_label("Pause").click()
    page.clock.run_for(5000)
    expect(now(page)).to_have_text("Ada yawns.")
    page.get_by_label("Speed").select_option("16")
    page.get_by_label("Play", exact=True).click()
    page.clock.run_for(2000)
    expect(now(page)).to_contain_text("Misfire!")
    expect(page.locator("#play")).to_have_accessible_name("Play")


def test_the_slider_the_timeline_and_the_log_all_move_it(show):
    page = show(review.html(RECORD, ALL))
    page.get_by_label("Place in the game").fill("2")
    expect(now(page)).to_have_text("Ada yawns.")
    page.locator("#timeline .miss").click()
    expect(now(page)).to_contain_text("Bisi suspects Chidi")
    box = page.locator(".lanes").bounding_box()
    page.mouse.click(box["x"] + box["width"] * 1.5 / 7, box["y"] + box["height"] - 4)
    expect(now(page)).to_have_text("Ada adjusts a cap.")
    page.locator("#log .call").click()
    expect(now(page)).to_contain_text("Chidi calls")


@pytest.mark.parametrize(
    ("opening", "link", "number"),
    [(None, "#round=2", 2), (2, "", 2), (2, "#Round=1", 1), (2, "#round=9&seat=x&step=%", 2)],
)
def test_it_opens_at_a_round(show, opening, link, number):
    page = show(review.html(RECORD, ALL, round=opening), link)
    expect(page.locator("#rounds [aria-current=true] b")).to_have_text(str(number))
    expect(now(page)).to_contain_text("deals")


def test_the_address_keeps_the_place(show):
    page = show(review.html(RECORD, ALL))
    for key in ("n", "ArrowRight", "v", "v"):
        page.keyboard.press(key)
    expect(page).to_have_url(re.compile("#round=2&step=1&seat=0$"))
    page.reload()
    expect(page.get_by_label("Seen by")).to_have_value("0")
    expect(page.locator("#log .current")).to_have_class(re.compile("call"))
    page.evaluate("location.hash = 'round=1'")
    expect(now(page)).to_have_text("Ada deals.")


def test_notes_show_to_their_own_seat_only(show):
    class Talker(Collector):
        def explain(self):
            return "<b>{1}</b> looks risky"

    notes = review.Notes([Talker, *[Collector] * 3])
    record = jp.play(jp.Rules(players=4), notes.bots, seed=7, rounds=1, on_wake=notes.on_wake)
    page = show(review.html(record, ALL, notes=notes))
    for viewer, shown in [
        ("all", True),
        ("1", False),
        ("2", False),
        ("spectator", False),
        ("0", True),
    ]:
        page.get_by_label("Seen by").select_option(viewer)
        assert ("<b>{1}</b> looks risky" in page.locator("body").inner_text()) == shown
    page.get_by_label("notes").uncheck()
    page.get_by_label("passes").uncheck()
    expect(page.locator("#log .note, #log .pass")).to_have_count(0)


def test_the_table_and_stand_ins_get_their_own_credit(show):
    page = show(review.html(game(jp.Pass(0, "3C"), SIGN[0], sources=["idle", "stand_in"]), ALL))
    for selector in ("#log .source", "#counts .aside th"):
        assert sorted(page.locator(selector).all_inner_texts()) == [
            "by a bot",
            "passed by the table",
        ]


@pytest.mark.parametrize("width", [320, 375, 768, 1280])
def test_names_stay_text_and_the_page_fits_the_screen(show, width):
    tags = {f"seat {n}": name for n, name in enumerate(NASTY_NAMES)}
    tags |= {"event": NASTY_NAMES[0] * 3, "team A": "M" * 90, "team B": NASTY_NAMES[2]}
    record = game(jp.Suspect(6, 5), jp.Call(6, 0), jp.Tick(), players=8, tags=tags, word="W" * 16)
    device = (PHONE if width < 700 else DESKTOP) | {"viewport": {"width": width, "height": 700}}
    page = show(review.html(record, ALL), "#step=3", device)
    assert page.title().startswith(NASTY_NAMES[0])
    assert page.locator(".seat h3 .name").all_text_contents()[:4] == NASTY_NAMES[:4]
    expect(page.locator("img")).to_have_count(0)
    assert fits(page)
    expect(page.locator("#play")).to_be_in_viewport()
    assert len({round(s.bounding_box()["height"], 2) for s in page.locator(".seat").all()}) == 1


@pytest.mark.parametrize("device", [PHONE, DESKTOP])
def test_long_names_that_begin_alike_are_told_apart_when_cut(show, device):
    old, new = (f"some/very/long/folder/of/bots/{each}.py:Mine" for each in ("old", "new"))
    tags = {f"seat {n}": name for n, name in enumerate([old, new] * 2)}
    record = game(*TWO_ROUNDS, tags=tags | {"team A": old, "team B": new})
    page = show(review.html(record, ALL), "#step=3", device)
    marks = page.locator(".name:visible").evaluate_all(
        """all => all.map(name =>
            name.scrollWidth <= name.clientWidth + 1 && name.lastChild.textContent)"""
    )
    assert set(marks) == {f" ({who})" for who in "0123AB"}


def test_it_follows_the_devices_colours_and_motion(browser, show):
    if browser.browser_type.name == "firefox":
        pytest.skip("Playwright cannot change these preferences in a running Firefox")
    page = show(review.html(RECORD, ALL), color_scheme="light", reduced_motion="no-preference")

    def look():
        colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
        glide = page.locator(".playhead").evaluate("e => getComputedStyle(e).transitionDuration")
        return min(map(int, re.findall(r"\d+", colour))) > 128, glide != "0s"

    assert look() == (True, True)
    page.emulate_media(color_scheme="dark", reduced_motion="reduce")
    assert look() == (False, False)


@pytest.mark.parametrize("start", [jp.new_game(seed=1), RECORD.final, game(jp.Call(2)).final])
def test_a_record_with_no_actions_opens(show, start):
    page = show(review.html(jp.Record(start), ALL))
    for key in ("ArrowRight", "Shift+ArrowLeft", "n", "Space", "v"):
        page.keyboard.press(key)
    expect(now(page)).to_have_text("The record starts here.")


def test_a_very_long_round_draws_only_the_lines_nearby(show):
    record = random_game(jp.Rules(passes_per_player=600), {jp.Pass: 4, jp.SetSign: 1})
    page = show(review.html(attrs.evolve(record, tags=NAMES), ALL), "#step=2500")
    expect(page.locator("#log .current")).to_be_in_viewport()
    assert page.locator("#log li").count() < 500
    page.get_by_role("button", name="Go to the end").click()
    expect(page.locator("#log .current").last).to_contain_text("draw")


def test_each_catch_and_missed_call_is_linked_to_its_moment(show):
    record = game(*TWO_ROUNDS[:2], jp.Tick(), jp.Suspect(3, 0), jp.Concede("B"), tags=NAMES)
    missed, catch = review.summary(record).highlights
    for highlight, button, text in [
        (missed, "Missed call for Ada", "Ada yawns."),
        (catch, "Dayo caught Ada", "Dayo suspects Ada"),
    ]:
        expect(now(show(review.html(record), highlight.link))).to_contain_text(text)
        page = show(review.html(record))
        page.get_by_role("button", name=button).click()
        expect(now(page)).to_contain_text(text)
    expect(page.locator("#result")).to_contain_text("Team A won, by concession.")


def test_players_are_called_by_their_names_alone(show):
    class Talker(Collector):
        def explain(self):
            return "Seat 1 is slow, and so is seat 3. Not seat 12."

    notes, rules = review.Notes([Talker] * 4), jp.Rules(players=4, word="A")
    record = jp.play(rules, notes.bots, seed=7, on_wake=notes.on_wake, tags=NAMES)
    page = show(review.html(record, notes=notes))
    expect(page.locator(".note").first).to_contain_text("Bisi is slow, and so is Dayo. Not seat 12")
    assert not re.search(r"\d", " ".join(page.locator(".seat h3").all_inner_texts()))


@pytest.mark.parametrize(("key", "code"), [("т", "KeyN"), ("n", "KeyL")])
def test_its_keys_work_on_any_layout(show, key, code):
    page = show(review.html(RECORD, ALL))
    page.dispatch_event("body", "keydown", {"key": key, "code": code})
    expect(now(page)).to_have_text("Bisi deals.")


def test_a_right_to_left_page_has_no_english_and_keeps_each_hand_in_order(show):
    hebrew = Rewriting(lambda english: re.sub(r"\b[A-Za-z]+\b(?!})", "מלה", english))
    page = show(review.html(RECORD, ALL, translations=hebrew, back="/"), "#step=4", PHONE)
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    labels = page.locator("[aria-label], [title]").evaluate_all(
        "all => all.map(each => `${each.ariaLabel ?? ''} ${each.title}`)"
    )
    text = " ".join([page.locator("body").inner_text(), *labels])
    assert set(re.findall("[A-Za-z]{2,}", text)) <= {*NAMES.values(), "Lions", "Shift"}
    rects = (
        now(page)
        .locator(".suited")
        .evaluate_all(
            """all => all.flatMap(card => [0, 1].map(n => {
            const range = new Range();
            range.setStart(card.firstChild, n), range.setEnd(card.firstChild, n + 1);
            return range.getBoundingClientRect().toJSON();
        }))"""
        )
    )
    places = [(round(rect["y"] / 10), rect["x"]) for rect in rects]
    assert len(places) == 8
    assert places == sorted(places)
    assert fits(page)


def test_in_a_notebook_it_keeps_to_its_frame(show):
    over = game(*TWO_ROUNDS, jp.Concede("A"), tags=NAMES)
    page = show(f"<link rel=icon href=data:,><input>{over._repr_html_()}")
    frame = page.frame_locator("iframe")
    frame.get_by_label("Step forward").click()
    page.locator("input").press_sequentially("n v")
    page.wait_for_timeout(400)  # Long enough for it to try rewriting its address.
    expect(page.locator("input")).to_have_value("n v")
    expect(now(frame)).to_have_text("Ada adjusts a cap.")
    assert page.evaluate("getComputedStyle(document.body).display") == "block"


def test_the_script_and_the_style_are_formatted():
    prettier = Path(__file__).parent / "node_modules/.bin/prettier"
    assert prettier.exists(), "first run: npm ci --prefix tests/browser"
    static = Path(__file__).parents[2] / "jackpot/review/static"
    files = [*static.glob("*.js"), *static.glob("*.css")]
    subprocess.run([prettier, "--print-width=100", "--check", *files], check=True)
