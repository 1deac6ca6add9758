"""Events in words."""

import pytest
from support.forgeries import sound
from support.positions import Game

import jackpot as jp
from jackpot import Call, Pass, SetSign, Suspect

NAMES = ["Ada", "Bisi", "Chidi", "Dayo"]


def told(game, seat):
    return " | ".join(jp.describe(event, NAMES) for event in game.news(seat))


@pytest.mark.parametrize(
    ("game", "seat", "words"),
    [
        (Game(), None, "Ada deals."),
        (Game(), 1, "Ada deals. Bisi gets 7♣ 8♣ 4♦ A♠. Team B's sign is sip."),
        (Game().do(Pass(0, "KH")), 1, "Ada passes K♥ to Bisi."),
        (Game().do(Pass(0, "KH")), 2, "Ada passes a card to Bisi."),
        (Game().fire(3, "wink"), 0, "Dayo winks."),
        (Game().fire(3, "stretch"), 0, "Dayo stretches."),
        (Game().do(SetSign(0, "nod tap")), 2, "Ada sets team A's sign to nod, tap."),
        (Game().do(SetSign(0, "nod tap")), 1, "Team A changes its sign."),
        (Game().do(Call(2)), 2, "Chidi calls Jackpot for Ada!"),
        (Game().do(Call(2)), 0, "Team A calls Jackpot!"),
        (Game().do(Suspect(0, 3)), 3, "Ada suspects Dayo, who shows 6♣ 6♦ 6♥ 6♠: no four."),
        (
            Game(stock="TS TD").do(Suspect(1, 0)),
            0,
            "Bisi suspects Ada, who shows 3♣ 2♥ 5♥ 9♥ K♥: caught! "
            "Ada loses 2♥ 5♥ and draws 10♦ 10♠.",
        ),
        (
            Game().do(Call(2), Suspect(1, 0)),
            2,
            "Bisi suspects Ada, who shows 3♣ 2♥ 5♥ 9♥ K♥: caught! Ada loses 2♥ 5♥. | "
            "Team A's call was for Ada, so it is cancelled.",
        ),
        (
            Game().misfire(2),
            0,
            "Chidi called for Ada, who shows 3♣ 2♥ 5♥ 9♥ K♥: no sign. | "
            "Misfire! Team B wins the round.",
        ),
        (
            Game(word="J", in_the_room=True).do(Call(2)).do(jp.Tick(), at=4),
            1,
            "Chidi called for Ada, who shows 3♣ 2♥ 5♥ 9♥ K♥. | "
            "Jackpot! Team A wins the round. | Team A wins the game!",
        ),
        (
            Game(passes_per_player=1, max_moves=4).pass_on(4),
            1,
            "Dayo passes a card to Ada. | Dead deal: nobody scores. | The game is a draw.",
        ),
    ],
)
def test_each_event_is_told_as_the_seat_saw_it(game, seat, words):
    assert told(game, seat) == words


def test_names_are_optional():
    assert jp.describe(jp.Fired(0, 5, jp.Tell.CAP)) == "Seat 5 adjusts a cap."
    assert jp.describe(jp.Reshuffled(0)) == "The discards are shuffled and go under the stock."


def test_bad_arguments_are_named():
    with pytest.raises(jp.InvalidValue, match="no entry for seat 4"):
        jp.describe(jp.Fired(0, 4, jp.Tell.CAP), NAMES)
    with pytest.raises(jp.InvalidValue, match="not a Pass"):
        jp.describe(Pass(0, "KH"))


def test_every_tell_has_its_words():
    words = [jp.describe(jp.Fired(0, 0, tell), ["Ada"])[4:-1] for tell in jp.Tell]
    assert ", ".join(words) == (
        "sips a drink, yawns, shrugs, taps the table, checks a phone, adjusts a cap, winks, "
        "coughs, nods, stretches, sniffs, smiles, frowns, scratches an ear, whistles, leans back"
    )


def test_every_fault_has_its_words():
    late = Game(state=sound("called late")).settle()
    assert jp.describe(late).endswith("K♥: the call was late.")
    assert jp.describe(sound("no four").events[0]).endswith("5♠: no four.")


def test_a_dealt_sign_of_two_tells_is_told_in_order():
    assert jp.describe(Game().news(0)[0]).endswith(" Team A's sign is cap, yawn.")


HAND = "3♣ 2♥ 5♥ 9♥ K♥"


@pytest.mark.parametrize(
    ("game", "seat", "words"),
    [
        (Game(), 0, f"You deal. You get {HAND}. Team A's sign is cap, yawn."),
        (Game().do(Pass(0, "KH")), 0, "You pass K♥ to Bisi."),
        (Game().do(Pass(0, "KH")), 1, "Ada passes K♥ to you."),
        (Game().do(Pass(0, "KH")), 2, "Ada passes a card to Bisi."),
        (Game().fire(3, "stretch"), 3, "You stretch."),
        (Game().do(SetSign(0, "nod tap")), 0, "You set your team's sign to nod, tap."),
        (Game().do(Call(2)), 2, "You call Jackpot for Ada!"),
        (Game().do(Suspect(0, 3)), 0, "You suspect Dayo, who shows 6♣ 6♦ 6♥ 6♠: no four."),
        (Game().do(Suspect(0, 3)), 3, "Ada suspects you, and you show 6♣ 6♦ 6♥ 6♠: no four."),
        (
            Game(stock="TS TD").do(Call(2), Suspect(1, 0)),
            0,
            f"Bisi suspects you, and you show {HAND}: caught! You lose 2♥ 5♥ and draw 10♦ 10♠. | "
            "Team A's call was for you, so it is cancelled.",
        ),
        (
            Game().misfire(2),
            0,
            f"Chidi called for you, and you show {HAND}: no sign. | "
            "Misfire! Team B wins the round.",
        ),
    ],
)
def test_the_reader_is_you(game, seat, words):
    assert " | ".join(jp.describe(event, NAMES, you=seat) for event in game.news(seat)) == words


def test_you_hides_and_shows_nothing():
    hidden = jp.Passed(0, 0, 1, None)
    assert jp.describe(hidden, NAMES, you=0) == "You pass a card to Bisi."
    assert jp.describe(hidden, NAMES, you=1) == "Ada passes a card to you."
    assert jp.describe(Game().do(Call(2)).news(2)[0], you=0) == "Seat 2 calls Jackpot for you!"


@pytest.mark.parametrize(
    ("game", "seat", "words"),
    [
        (Game(), 1, "Ada deals. Bisi gets 7♣ 8♣ 4♦ A♠. The sign for Lions is sip."),
        (Game().do(SetSign(0, "nod")), 2, "Ada sets the sign for Eagles to nod."),
        (Game().do(SetSign(0, "nod")), 1, "The sign for Eagles changes."),
        (Game().do(Call(2)), 1, "A call of Jackpot from Eagles!"),
        (
            Game().do(Call(2), Suspect(1, 0)),
            1,
            "The call from Eagles was for Ada, so it is cancelled.",
        ),
        (Game(word="J").misfire(2), 1, "The round goes to Lions. | The game goes to Lions!"),
    ],
)
def test_teams_have_names(game, seat, words):
    told = [jp.describe(event, NAMES, teams=("Eagles", "Lions")) for event in game.news(seat)]
    assert " | ".join(told).endswith(words)


@pytest.mark.parametrize(
    "bad",
    [
        *({"you": you} for you in ("Ada", -1, 8, True)),
        *({"teams": teams} for teams in ("AB", ["Lions"], {"Eagles", "Lions"})),
        *({"translations": translations} for translations in ("pcm", {}, str.upper)),
    ],
)
def test_a_bad_keyword_is_named(bad):
    with pytest.raises(jp.InvalidValue, match=f"^{next(iter(bad))} must be"):
        jp.describe(jp.Reshuffled(0), **bad)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"translations": "pcm"}, "object, not 'pcm'$"),
        ({"teams": "Lions"}, "two names, not 'Lions'$"),
        ({"you": 8}, "from 0 to 7, not 8$"),
    ],
)
def test_a_bad_option_is_named_with_its_value(options, words):
    with pytest.raises(jp.InvalidValue, match=words):
        jp.describe(jp.Reshuffled(0), **options)


def test_an_event_that_was_built_with_a_part_missing_is_told_as_if_that_were_hidden():
    unseen = jp.describe(jp.SignChanged(0, jp.Team.A, None, None))
    assert jp.describe(jp.SignChanged(0, jp.Team.A, 2, None)) == unseen
    dead = jp.describe(jp.RoundEnded(0, jp.Outcome.DEAD_DEAL, None))
    assert jp.describe(jp.RoundEnded(0, jp.Outcome.DEAD_DEAL, jp.Team.A)) == dead
