"""The page on screens of each size, and for people who use it by ear or by keyboard."""

from itertools import combinations
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.example_page import button, finish, invite, join, play_alone, seat, with_sign
from support.example_server import one_letter

AXE = Path(__file__).parent / "node_modules" / "axe-core" / "axe.min.js"
COMPUTERS = [(1280, 800), (1366, 650), (1050, 700)]
HAND_HELD = [
    (768, 950),
    (820, 1100),
    (375, 667),
    (360, 740),
    (360, 560),
    (320, 560),
    (844, 340),
    (667, 340),
]
MEASURE = """parts => parts.map((part) => ({
    ...part.getBoundingClientRect().toJSON(),
    what: part.id || part.className,
    cut: part.scrollWidth > part.clientWidth + 1 || part.scrollHeight > part.clientHeight + 1,
    font: parseFloat(getComputedStyle(part).fontSize),
}))"""


def measure(page, selector):
    return page.locator(selector).locator("visible=true").evaluate_all(MEASURE)


def assert_on_screen_and_apart(boxes, width, height):
    for box in boxes:
        assert 0 <= box["left"] < box["right"] <= width, (width, height, box)
        assert 0 <= box["top"] < box["bottom"] <= height, (width, height, box)
    for a, b in combinations(boxes, 2):
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
        assert min(across, down) < 1, (width, height, a, b)


@pytest.mark.parametrize("settings", [{"new_game": with_sign("whistle stretch scratch")}])
@pytest.mark.parametrize("players", [4, 6, 8])
def test_all_that_you_act_on_fits_the_screen(visit, site, players):
    """With the longest of everything: name, word, sign, and advice with its countdown."""
    page = visit(site.url)
    page.get_by_role("radio", name=str(players)).check()
    page.get_by_role("checkbox", name="In the room").set_checked(players == 8)
    page.get_by_label("Word (1–16 letters)").fill("W" * 16)
    page.get_by_label("Sign changes").select_option("3")
    friend = visit(invite(page, "W" * 20), "phone")
    join(friend, "Babatunde", "Team B")
    button(page, "Start the game").click()
    expect(friend.locator("#hand button")).to_have_count(4)
    friend.goto(site.url)
    expect(seat(page, 1)).to_contain_text("away")
    site.skip(13)
    expect(seat(page, 1)).to_contain_text("bot for now")
    expect(page.locator("#advice")).to_have_attribute("data-idle", "Auto-pass in 7")

    parts = ".seat, #middle, #hand, #advice, #sign .chip, #change-sign, .tell"
    parts += ", .word, #bar a, #show-help"
    for width, height in COMPUTERS + HAND_HELD:
        page.set_viewport_size({"width": width, "height": height})
        boxes = measure(page, parts)
        assert len(boxes) == players + 23
        assert_on_screen_and_apart(boxes, width, height)
        assert not any(box["cut"] for box in measure(page, "#advice, #sign")), (width, height)
        assert measure(page, "[data-seat='1'] .name")[0]["width"] >= 40 + (width >= 360) * 10
        if (width, height) in HAND_HELD:
            for box in measure(page, ".seat button"):
                assert (box["height"] >= 44, box["font"] >= 14) == (True, True), (width, box)

    button(page, "Change 3 left").click()
    for key in "hgf":
        page.keyboard.press(key)
    expect(button(page, "Set 3 left")).to_be_visible()
    for width, height in COMPUTERS + HAND_HELD:
        page.set_viewport_size({"width": width, "height": height})
        boxes = measure(page, ".seat, #middle, #hand, #advice, #draft .chip, #sign-editor button")
        assert len(boxes) == players + 21
        assert_on_screen_and_apart(boxes, width, height)
    page.get_by_role("link", name="Jackpot: home").click()
    expect(button(page, "Play now")).to_be_visible()


@pytest.mark.parametrize("settings", [{"new_game": one_letter}])
def test_a_game_ends_with_its_replay_and_the_next_game_in_sight(visit, site):
    page = play_alone(visit, site)
    finish(site, page)
    for width, height in COMPUTERS + HAND_HELD:
        page.set_viewport_size({"width": width, "height": height})
        boxes = measure(page, "#result button, #summary a")
        assert len(boxes) == 3
        assert_on_screen_and_apart(boxes, width, height)


def test_long_names_that_begin_alike_look_different(visit, site):
    page = visit(site.url)
    page.get_by_role("radio", name="8").check()
    join(visit(invite(page, "Oluwaseun Adeyemi"), "phone"), "Oluwaseun Adebayo", "Team B")
    button(page, "Start the game").click()
    expect(page.locator("#hand button")).to_have_count(5)
    page.set_viewport_size({"width": 360, "height": 740})
    expect(page.locator(".alike :last-child")).to_have_text(["yemi", "bayo"])
    assert all(box["width"] >= 20 for box in measure(page, ".alike :last-child"))


@pytest.mark.parametrize("window", ["desktop", "phone"])
def test_axe_finds_no_fault_on_any_screen(visit, site, window):
    page = visit(site.url, window, script=AXE.read_text(encoding="utf-8"))

    def check(landmark):
        expect(landmark).to_be_visible()
        found = page.evaluate("axe.run().then((result) => result.violations)")
        assert [(v["id"], node["html"]) for v in found for node in v["nodes"]] == []

    check(button(page, "Play now"))
    page.get_by_label("Word (1–16 letters)").fill("J")
    invite(page)
    check(button(page, "Start the game"))
    button(page, "Start the game").click()
    button(page, "wink").click()
    button(page, "Suspect Ada").click()
    check(page.locator(".shown .card").first)
    button(page, "Change").click()
    check(page.get_by_role("dialog"))
    button(page, "Cancel").click()
    button(page, "How to play").click()
    check(page.get_by_text("The game is paused.").last)
    button(page, "Back").click()
    button(page, "Call Jackpot for Bisi").click()
    check(page.get_by_role("timer"))
    site.skip(4)
    check(page.locator("#summary"))
