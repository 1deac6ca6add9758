"""The replay page's own words, by the names that its markup and its script use."""

from string import Formatter

from jackpot.messages import N_, Message, Translations
from jackpot.model.tells import Tell

_WORDS = {
    # Translators: Your language's code, such as yo or pt-BR. It is not shown.
    "language": N_("en"),
    "replay": N_("Replay"),
    "back": N_("Back"),
    "needs_script": N_("This replay needs JavaScript. It uses no network."),
    # Translators: The label of a menu of players, whose view of the game is then shown.
    "seen_by": N_("Seen by"),
    "everyone": N_("Everyone"),
    "spectator": N_("A spectator"),
    "seconds": N_("{number} s"),
    "letters_won": N_("Letters won: {count}"),
    # The table
    "table": N_("The table"),
    "starts_here": N_("The record starts here."),
    "beat_left": N_("Beat: {time} left"),
    "stock": N_("stock {count}"),
    "discards": N_("last discards {cards}"),
    "sign_of": N_("Sign of {team}"),
    "secret": N_("secret"),
    "changes_left": N_("Changes left: {count}"),
    "left": N_("Tells left: {count}, suspects: {other}"),
    "latest_tells": N_("Latest tells"),
    "hidden_card": N_("hidden card"),
    # Translators: This and the next six are badges on a player's seat.
    "four": N_("four"),
    "shown": N_("shown"),
    "signed": N_("signed"),
    "ran_out": N_("sign ran out"),
    "calling": N_("calls"),
    "named": N_("named"),
    "caught": N_("caught"),
    # The timeline
    "timeline": N_("Timeline of the round"),
    "someone_in": N_("someone in {team}"),
    "tell": N_("tell"),
    "sets_sign": N_("sets sign"),
    "wastes": N_("wastes a suspect"),
    "beat": N_("beat"),
    # A round
    "rounds": N_("Rounds"),
    "round": N_("Round {number}"),
    "before_deal": N_("Before the first deal"),
    "misfire": N_("by misfire"),
    "dead_deal": N_("dead deal"),
    "no_result": N_("no result"),
    "to_call": N_("Go to the call"),
    "to_end": N_("Go to the end"),
    "stops_here": N_("The record stops here."),
    "log": N_("What happened"),
    "notes": N_("Notes"),
    "waits": N_("{name} waits"),
    "earlier": N_("Earlier…"),
    "later": N_("Later…"),
    "idle": N_("passed by the table"),
    "stand_in": N_("by a bot"),
    "notes_dropped": N_("Notes that found no room: {count}."),
    "notes_parted": N_("Notes stop where the bots played differently from this record."),
    # The summary
    "summary": N_("Summary"),
    "won": N_("{team} won."),
    "conceded": N_("{team} won, by concession."),
    "abandoned": N_("The game is abandoned, with no winner."),
    "draw": N_("The game is a draw."),
    "unfinished": N_("The game is unfinished."),
    "unknown": N_("What stayed secret is left out, or counts only for the team."),
    "player": N_("Player"),
    "passes": N_("Passes"),
    "tells": N_("Tells"),
    "sign_changes": N_("Sign changes"),
    "winning_fours": N_("Winning fours"),
    "calls": N_("Calls"),
    "jackpots": N_("Jackpots"),
    "misfires": N_("Misfires"),
    "cancelled": N_("Cancelled"),
    "missed_calls": N_("Missed calls"),
    "catches": N_("Catches"),
    "wasted_suspects": N_("Wasted suspects"),
    "times_caught": N_("Times caught"),
    "length": N_("Length"),
    "result": N_("Result"),
    "catch": N_("{name} caught {target}"),
    "missed_call": N_("Missed call for {target}"),
    # The controls
    "play": N_("Play"),
    "pause": N_("Pause"),
    "step_back": N_("Step back"),
    "step_forward": N_("Step forward"),
    "leap_back": N_("Previous call or suspect"),
    "leap_forward": N_("Next call or suspect"),
    "previous_round": N_("Previous round"),
    "next_round": N_("Next round"),
    # Translators: The key on a keyboard.
    "space": N_("Space"),
    "speed": N_("Speed"),
    "place": N_("Place in the game"),
}


def page_words(translations: Translations | None) -> dict[str, str]:
    """The words in one language, with their placeholders left for the script to fill."""
    words = {f"tell_{tell}": Message(tell.value).text(translations) for tell in Tell}
    for key, english in _WORDS.items():
        blanks = {name: f"{{{name}}}" for _, name, _, _ in Formatter().parse(english) if name}
        words[key] = Message(english, **blanks).text(translations)
    return words
