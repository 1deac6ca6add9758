"""Every sentence for a player goes through a catalogue, and no catalogue can do harm."""

import copy
import gettext
import pickle
import re
from functools import cache

import pytest
from support import catalogues
from support.catalogues import PIDGIN, TEMPLATE, Rewriting
from support.forgeries import SOUND, sound
from support.positions import Game

import jackpot as jp
from jackpot import codec

NAMES = ["Ada", "Bisi", "Chidi", "Dayo"]
PASSED = jp.Passed(0, 0, 1, jp.Card.parse("TH"))
AGAIN = "run: python tests/support/catalogues.py"

MISTAKES = [
    (lambda: jp.Pass(0, "1H"), "not_a_card", None),
    (lambda: jp.Suit("X"), "not_a_suit", None),
    (lambda: jp.SetSign(0, "cap sneeze"), "not_a_tell", None),
    (lambda: jp.Team("C"), "not_a_team", None),
    (lambda: jp.Rules(word="W1N"), "not_a_word", "word"),
    (lambda: jp.Rules(word="x" + "\u0301" * 5), "not_a_word", "word"),
    (lambda: jp.Rules(players="4"), "not_a_whole_number", "players"),
    (lambda: jp.new_game(seed="7"), "not_a_whole_number", "seed"),
    (lambda: jp.Rules(call_window="long"), "not_a_number", "call_window"),
    (lambda: jp.Rules(in_the_room="on"), "not_true_or_false", "in_the_room"),
    (lambda: jp.Rules(players=5), "out_of_range", "players"),
    (lambda: jp.Rules(cards_lost=9), "out_of_range", "cards_lost"),
    (lambda: jp.Rules(beat_length=0), "out_of_range", "beat_length"),
    (lambda: jp.Pace(idle_pass=-1), "out_of_range", "idle_pass"),
    (lambda: jp.seating("ab", "xyz"), "wrong_count", None),
    (lambda: jp.new_game(tells="sip nod"), "wrong_count", "tells"),
    (lambda: jp.new_game(tells="sip Sip"), "repeated", "tells"),
]
REFUSALS = [
    lambda: Game().do(jp.Tick(), at=-1),
    lambda: Game().do(jp.Suspect(0, 9)),
    lambda: Game().do(jp.Pass(0, "AS")),
    lambda: Game().do(jp.Fire(0, "lean")),
    lambda: Game().do(jp.SetSign(0, [])),
    lambda: Game().do(jp.Pass(1, "AS")),
    lambda: codec.read_action({"type": "call", "seat": 2}, seat=1),
]


def error_of(attempt):
    with pytest.raises(jp.JackpotError) as caught:
        attempt()
    return caught.value


def pidgin():
    return gettext.translation("jackpot", PIDGIN.parents[2], ["pcm"])


@cache
def everything():
    """Events of every shape, reasons and errors."""
    states = [sound(name) for name in SOUND] + [
        Game(state=sound("called late")).do(jp.Tick(), at=30).state
    ]
    events = {event for state in states for event in state.events}
    events |= {event for state in states for seat in (0, 1, None) for event in jp.news(state, seat)}
    events |= {jp.Fired(0, 0, tell) for tell in jp.Tell}
    events |= {Game().do(jp.Concede(team)).events[0] for team in ("A", None)}
    errors = [error_of(attempt) for attempt in [*REFUSALS, *(each[0] for each in MISTAKES)]]
    return [*events, *jp.Reason, *errors, error_of(lambda: codec.read_action("{", seat=0))]


def every_telling(translations):
    return [
        jp.describe(each, you=you, teams=teams, translations=translations)
        for each in everything()
        for you in (None, 0, 1, 2, 3)
        for teams in (None, ["1st", "2nd"])
    ]


def test_the_template_is_up_to_date():
    assert TEMPLATE.read_text("utf-8") == catalogues.written(catalogues.extracted()), AGAIN


def test_the_template_has_all_that_is_asked_for_and_no_sentence_more():
    spy = Rewriting(str)
    every_telling(spy)
    template = {message.id for message in catalogues.read(TEMPLATE) if message.id}
    assert spy.asked <= template
    of_the_page = {message.id for message in catalogues.extracted("review")}
    assert template - spy.asked <= {*jp.Tell, *catalogues.FIELDS, *of_the_page}


def test_no_english_gets_past_a_catalogue():
    placeholders_only = Rewriting(lambda english: "§" + " ".join(re.findall(r"{\w+}", english)))
    words = set(re.findall(r"\b[A-Za-z]{2,}\b", " ".join(every_telling(placeholders_only))))
    typed = {"sneeze", "long", "on", "str", *jp.Tell}  # With the list of what may be typed.
    assert words == typed


def test_you_never_takes_the_third_person():
    for words in every_telling(None):
        assert not re.search(r"\b[Yy]ou (?!pass\b)\w+s\b|you, who|[Yy]ou's|\w You\b", words)


def test_the_pidgin_catalogue_is_complete_and_compiled():
    catalog = catalogues.read(PIDGIN)
    assert "Model-written" in catalog.header_comment
    assert [m.id for m in catalog] == [m.id for m in catalogues.read(TEMPLATE)], AGAIN
    loaded = pidgin()
    for message in filter(lambda message: message.id, catalog):
        assert message.string, message.id
        assert not message.fuzzy, message.id
        assert {*re.findall("{.*?}", message.string)} == {*re.findall("{.*?}", message.id)}
        assert loaded.gettext(message.id) == message.string, AGAIN


def test_one_process_speaks_two_languages():
    assert jp.describe(PASSED, NAMES, you=1, translations=pidgin()) == "Ada pass 10♥ give you."
    assert jp.describe(PASSED, NAMES, you=1) == "Ada passes 10♥ to you."
    assert jp.describe(jp.Reason.GAME_OVER, translations=pidgin()) == "Game don finish."
    words = jp.describe(error_of(lambda: jp.Rules(players=5)), translations=pidgin())
    assert words == "how many players suppose be 4, 6 or 8, no be 5"
    assert jp.Reason.GAME_OVER.message == "The game is over."


def test_a_frontend_gives_a_tell_its_own_gesture_and_name():
    catalog = catalogues.read(TEMPLATE)
    catalog["{name} adjusts a cap."].string = "{name} reties a gele."
    catalog["cap"].string = "gele"
    own = catalogues.compiled(catalog)
    assert jp.describe(jp.Fired(0, 0, jp.Tell.CAP), NAMES, translations=own) == "Ada reties a gele."
    assert jp.describe(Game().news(0)[0], translations=own).endswith("sign is gele, yawn.")


@pytest.mark.parametrize(
    "bad",
    [
        *("", " ", None, b"{name}", "{", "}", "{}", "{0}", "%(name)s %s", "{name} {card}"),
        *(
            f"{{name}} {{card}} {{target}} {trick}"
            for trick in ("{hand}", "{name.__class__}", "{name[0]}", "{name!r}", "{name:>9999999}")
        ),
        *("{{name}} {card} {target}", "{name} {card} {target}}", "{name} {card} {target:{name}}"),
    ],
)
def test_a_bad_translation_gives_the_english(bad):
    assert jp.describe(PASSED, NAMES, translations=Rewriting(lambda _: bad)) == (
        "Ada passes 10♥ to Bisi."
    )


def test_a_translation_may_reorder_repeat_and_escape():
    own = Rewriting(lambda _: "{target}! {{{card}}} 100% {name}, {target}")
    assert jp.describe(PASSED, NAMES, translations=own) == "Bisi! {10♥} 100% Ada, Bisi"


@pytest.mark.parametrize(
    ("pattern", "names"), [("{name} נתן {card} ל{target}", NAMES), ("{name} {card} {target}", "אב")]
)
def test_values_keep_their_own_order_beside_right_to_left_text(pattern, names):
    values = {"name": names[0], "card": "10♥", "target": names[1]}
    expected = pattern.format_map({key: f"\u2068{text}\u2069" for key, text in values.items()})
    assert jp.describe(PASSED, [*names], translations=Rewriting(lambda _: pattern)) == expected


def test_names_and_typed_values_stay_text():
    names, own = ["{target} %s", "{0.__class__}{"], Rewriting(lambda english: f"«{english}»")
    assert jp.describe(PASSED, names, translations=own) == f"«{names[0]} passes 10♥ to {names[1]}.»"
    assert jp.describe(jp.GameEnded(0, jp.Team.B), teams=names) == f"The game goes to {names[1]}!"
    error = error_of(lambda: jp.Suit("{value}%"))
    assert jp.describe(error, translations=own) == "«'{value}%' is not a suit»"


@pytest.mark.parametrize(("attempt", "code", "field"), MISTAKES)
def test_a_mistake_has_a_code_and_a_field_which_survive_pickle(attempt, code, field):
    error = error_of(attempt)
    for each in (error, pickle.loads(pickle.dumps(error)), copy.deepcopy(error)):
        assert (type(each), each.code, each.field) == (jp.InvalidValue, code, field)
        assert each.args == (str(error),) == (jp.describe(each),)
        assert jp.describe(each, translations=pidgin()) != str(error)


@pytest.mark.parametrize("attempt", REFUSALS)
def test_a_refusals_whole_sentence_agrees_with_its_reason_and_detail(attempt):
    error = pickle.loads(pickle.dumps(error_of(attempt)))
    assert jp.describe(error) == str(jp.IllegalAction(*error.args)).replace("AS", "A♠")


def test_errors_that_a_program_makes_are_told_too():
    plain = jp.InvalidValue("no {such} thing")
    assert (plain.code, plain.field) == ("other", None)
    assert jp.describe(plain, translations=pidgin()) == "no {such} thing"
    own = jp.IllegalAction(jp.Reason.PAUSED, "{by} Ada")
    assert jp.describe(own) == str(own)
    assert jp.describe(own, translations=pidgin()) == "Dem don pause the game ({by} Ada)."


def test_every_card_has_a_symbol_that_reads_back():
    assert [jp.Card.parse(card.symbol) for card in jp.DECK] == list(jp.DECK)
    assert [card.symbol for card in jp.DECK[7:14]] == ["9♣", "10♣", "J♣", "Q♣", "K♣", "A♣", "2♦"]


@pytest.mark.parametrize(
    ("kind", "data", "code", "field", "words"),
    [
        (jp.Action, {"type": "pass", "seat": 0, "card": "ZZ"}, "not_a_card", "card", "'ZZ' no be"),
        (jp.Action, {"type": "fire", "seat": 0, "tell": "x"}, "not_a_tell", "tell", "'x' no be"),
        (jp.Action, {"type": "set_sign", "seat": 0, "sign": [7]}, "not_a_tell", "sign", "7 no be"),
        (jp.Action, {"type": "dance"}, "other", None, "We no fit read that message."),
        (jp.Rules, {"players": 5}, "out_of_range", "players", "how many players suppose be 4, 6"),
        (jp.Rules, {"call_window": 0}, "out_of_range", "call_window", "time to call suppose dey"),
        (jp.Rules, {"word": "W1N"}, "not_a_word", "word", "the word suppose be 1 to 16 letters"),
        (jp.Rules, {"word": ["W"]}, "other", None, "We no fit read that message."),
    ],
)
def test_a_players_mistake_is_found_in_a_message_or_a_form(kind, data, code, field, words):
    error = pickle.loads(pickle.dumps(error_of(lambda: codec.from_data(data, kind))))
    assert (type(error), error.code, error.field) == (jp.DecodeError, code, field)
    assert jp.describe(error, translations=pidgin()).startswith(words)


def test_a_damaged_secret_is_not_quoted_to_a_player():
    data = codec.to_data(Game().state)
    data["events"] = [{"type": "passed", "at": 0, "seat": 0, "to": 1, "card": "KHx"}]
    error = error_of(lambda: codec.from_data(data, jp.GameState))
    assert str(error).startswith("events[0].card: expected a card")
    assert jp.describe(error) == "That message could not be read."
