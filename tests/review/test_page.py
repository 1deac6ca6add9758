"""The replay page, as a file. tests/browser/test_replay.py opens it."""

import re
from html.parser import HTMLParser

import pytest
from hypothesis import given
from support.catalogues import TEMPLATE, Rewriting, read
from support.positions import position
from support.properties import share
from support.replays import NASTY_NAMES, SIGN, data_of, game, random_game, reasons_in

import jackpot as jp
from jackpot import review
from jackpot.bots import Expert
from jackpot.review import ALL
from jackpot.testing import records


def tags_of(page):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, attributes))
    parser.feed(page)
    return found


def fact(data, changes, step):
    pairs = zip(changes[::2], changes[1::2], strict=True)
    return data["values"][[place for since, place in pairs if since <= step][-1]]


def test_names_change_nothing_but_text():
    tags = {f"seat {seat}": name for seat, name in enumerate(NASTY_NAMES)}
    tags |= {"event": "</title>" + NASTY_NAMES[0], "team A": NASTY_NAMES[1]}
    page = review.html(game(*SIGN, players=8, tags=tags), ALL)
    assert page.isascii()
    assert tags_of(page) == tags_of(review.html(game(*SIGN, players=8), ALL))
    assert "<!--" not in page
    names = data_of(page)["names"]["seats"]
    assert names[:7] == [*NASTY_NAMES[:4], "two lines", "שרה", "W" * 79 + "…"]


@pytest.mark.parametrize(
    "key", ["seat 1", "Seat 1", "SEAT1", " seat\u00a0 1\t", "seat_1", "\ufeffseat 1"]
)
def test_a_tags_key_is_read_as_people_type_it(key):
    assert review.html(game(tags={key: " Bisi\n"}), ALL) == review.html(
        game(tags={"seat 1": "Bisi"}), ALL
    )


def test_seats_that_share_a_name_are_told_apart():
    page = review.html(game(tags={"seat 0": "Expert", "seat 1": "Ada", "seat 2": "Expert"}), ALL)
    assert data_of(page)["names"]["seats"] == ["Expert (0)", "Ada", "Expert (2)", "Seat 3"]


def test_so_are_teams_and_long_names_that_begin_alike():
    tags = {"seat 0": "Expert(bait=2)", "seat 1": "Expert(bait=3)", "team A": "Us", "team B": "Us"}
    names = data_of(review.html(game(tags=tags), ALL))["names"]
    assert names["seats"][:3] == ["Expert(bait=2) (0)", "Expert(bait=3) (1)", "Seat 2"]
    assert names["teams"] == ["Us (A)", "Us (B)"]


def test_blank_names_and_other_tags_are_left_out():
    assert review.html(game(tags={"seat 0": " ", "password": "x"}), ALL) == review.html(game(), ALL)


def test_the_page_asks_for_nothing():
    page = review.html(game(), ALL)
    assert "default-src 'none'" in page
    assert "unsafe" not in page
    assert not re.search(r"https?:|url\(|@import", page)
    links = [v for _, found in tags_of(page) for name, v in found if name in ("src", "href")]
    assert links == ["data:,"]


@pytest.mark.parametrize("address", ["/t/a?b=1&c='\"><img>é", "../", "https://example.org/t"])
def test_the_way_back_is_a_link_and_no_more(address):
    added = [*tags_of(review.html(game(), ALL, back=address))]
    for tag in tags_of(review.html(game(), ALL)):
        added.remove(tag)
    assert added == [("a", [("id", "way-back"), ("href", address)])]


@pytest.mark.parametrize("address", [" JavaScript:x()", "java\tscript:x()", "data:,", "//[", 7])
def test_the_way_back_can_only_be_a_page(address):
    with pytest.raises(jp.InvalidValue, match="back must be"):
        review.html(game(), ALL, back=address)


def test_the_template_has_all_that_a_page_asks_for():
    spy = Rewriting(str)
    review.html(jp.play(jp.Rules(players=4, word="WIN"), [Expert] * 4, seed=1), translations=spy)
    assert spy.asked <= {message.id for message in read(TEMPLATE)}


def test_a_translation_changes_nothing_but_text():
    nasty = Rewriting(lambda english: NASTY_NAMES[2] + NASTY_NAMES[0] + english)
    pages = (review.html(game(*SIGN), ALL, translations=each) for each in (None, nasty))
    plain, translated = ([(t, [n for n, _ in found]) for t, found in tags_of(p)] for p in pages)
    assert translated == plain


def test_a_notebook_shows_a_record_in_a_frame_and_secrets_only_once_it_is_over():
    for record, seat in (game(*SIGN), None), (game(*SIGN, jp.Concede("A")), ALL):
        ((tag, attributes),) = tags_of(record._repr_html_())
        assert (tag, dict(attributes)["srcdoc"]) == ("iframe", review.html(record, seat))


@pytest.mark.parametrize(
    ("team", "reason"),
    [("A", "A concession from {A}."), (None, "The game is abandoned, with no winner.")],
)
def test_the_page_says_that_a_game_ended_early(team, reason):
    assert reasons_in(review.html(game(jp.Concede(team)))) == [[reason]]


def test_every_step_holds_what_the_views_do():
    record = jp.play(jp.Rules(players=4), [Expert] * 4, seed=1, rounds=2)
    data = data_of(review.html(record, ALL))
    assert len(data["times"]) == len(record.actions)
    for step, (clock, _, state) in enumerate(record.steps()):
        assert data["times"][step] == clock
        assert fact(data, data["public"]["score"], step) == list(state.score)
        for seat in range(4):
            view, own = jp.observe(state, seat), data["private"][str(seat)]
            assert tuple(map(jp.Card.parse, fact(data, own["hand"], step))) == view.hand
            assert bool(fact(data, own["four"], step)) == bool(jp.four_in(view.hand))
            in_time = fact(data, data["shared"][view.team]["inTime"], step)
            assert in_time == [entry.seat for entry in jp.signed_in_time(view)]


def test_a_round_keeps_its_ending_when_the_host_deals_without_a_tick():
    ticked = game(*SIGN, jp.Call(2), jp.Tick(), jp.Deal())
    unticked = jp.Record(ticked.start, [s for s in ticked.actions if s[1] != jp.Tick()])
    assert review.html(unticked, ALL) == review.html(ticked, ALL)


@share(0.15)
@given(records())
def test_any_game_under_any_rules_makes_a_page(record):
    data = data_of(review.html(record, ALL))
    for viewer in data["viewers"]:
        assert len(viewer["news"]) == len(data["newsSteps"])
        assert len(viewer["reasons"]) == len(data["rounds"])
        assert viewer["summary"]["score"] == list(record.final.score)


def test_a_record_may_start_and_stop_anywhere():
    whole = jp.play(jp.Rules(players=4, word="A"), [Expert] * 4, seed=1)
    kinds = {type(state.events[0]): n for n, (_, _, state) in enumerate(whole.steps(), 1)}
    for done in (0, *kinds.values()):
        before = jp.Record(whole.start, whole.actions[:done])
        for record in before, jp.Record(before.final, whole.actions[done:]):
            data = data_of(review.html(record, ALL))
            assert data["viewers"][0]["summary"]["score"] == list(record.final.score)
            assert data["rounds"][-1]["last"] == len(data["times"]) - 1


@pytest.mark.parametrize(
    ("actions", "reasons"),
    [
        (
            [*SIGN, jp.Call(2), jp.Suspect(1, 2)],
            [
                "Jackpot for {A}: {2} called for {0}.",
                "{0} had held the four for 3.0 s.",
                "{0} signed (cap, yawn) 1.0 s before the call.",
                "In the beat, {1} suspected {2}, not {0}.",
                "Nobody in {B} ever held a four.",
            ],
        ),
        (
            [*SIGN, jp.SetSign(2, "nod"), jp.Fire(0, "tap"), jp.Call(2)],
            [
                "Misfire by {A}: {2} called for {0}, who had not signed.",
                "The sign was nod, set 2.0 s before the call.",
                "Since it was set, {0} had fired tap.",
            ],
        ),
        (
            [*SIGN, jp.Tick(), jp.Call(2)],
            [
                "Misfire by {A}: {2} called for {0}, too late.",
                "The sign ran out 6.0 s before the call.",
            ],
        ),
        (
            [*SIGN, jp.Suspect(1, 0), jp.Call(2)],
            [
                "Misfire by {A}: {2} called for {0}, who had no four.",
                "{0} had lost a four 1.0 s before the call.",
            ],
        ),
        (
            [jp.Call(0)],
            [
                "Misfire by {A}: {0} called for {2}, who had no four.",
                "{0} did hold a four, and had for 1.0 s.",
            ],
        ),
    ],
)
def test_the_page_says_why_a_round_ended(actions, reasons):
    assert reasons_in(review.html(game(*actions, jp.Tick(), stock="QS QD"), ALL)) == [reasons]


def test_a_dead_deal_tells_of_the_four_that_nobody_called():
    passes = [jp.Pass(seat, "3C") for seat in range(4)]
    (reasons,) = reasons_in(review.html(game(*passes, passes_per_player=1), ALL))
    in_the_room = review.html(game(*passes, passes_per_player=1, in_the_room=True), ALL)
    assert reasons_in(in_the_room)[0][1] == "{0} ended with a four, held for 4.0 s."
    assert reasons[:2] == [
        "Dead deal: nobody scored in 4 passes.",
        "{0} ended with a four, held for 4.0 s, and had not signed.",
    ]


def test_a_seat_is_told_only_the_reasons_that_it_knows():
    page = review.html(game(jp.Call(2), jp.Tick()), seat=1)
    assert reasons_in(page) == [
        ["Misfire by {A}: {2} called for {0}.", "Only {A} learnt the fault."]
    ]


def test_the_caller_chooses_the_opening_round():
    record = game(jp.Call(2), jp.Tick(), jp.Deal())
    assert data_of(review.html(record, ALL, round=2))["opening"] == 2
    for number in (0, 3):
        with pytest.raises(jp.InvalidValue, match=f"round must be from 1 to 2, not {number}"):
            review.html(record, ALL, round=number)
    with pytest.raises(jp.InvalidValue, match="no rounds"):
        review.html(jp.Record(jp.new_game()), ALL, round=1)


def test_bad_arguments_are_named():
    with pytest.raises(jp.InvalidValue, match="record must be a Record"):
        review.html(position())
    with pytest.raises(jp.InvalidValue, match="seat must be"):
        review.html(game(), "all")
    with pytest.raises(jp.InvalidValue, match="notes must be"):
        review.html(game(), ALL, notes=["why"])


def test_a_game_of_4000_moves_makes_under_2_mb():
    record = random_game(jp.Rules(), {jp.Pass: 6, jp.Fire: 3, jp.Suspect: 1, jp.SetSign: 2})
    assert record.final.moves == 4000
    assert len(review.html(record, ALL)) < 2_000_000
