"""All that a host might do to a table, at random."""

import jackpot as jp


def any_call(table, factories, now, rng):
    """A function that makes one call on a table like this one, and gives any refusal."""
    state, seat = table.state, rng.randrange(table.state.rules.players)
    seat = rng.choice([seat, state.holder or 0])
    view = table.view(seat)
    choices = [*jp.legal_actions(view), jp.SetSign(seat, rng.choice(state.tells))]
    kind = rng.choice([jp.Pass] * 3 + [type(action) for action in choices[-3:]] + [jp.Fire])
    action = rng.choice([action for action in choices if type(action) is kind] or choices)
    seen = rng.choice([None, table.cursor, rng.randint(0, table.cursor)])
    key = rng.choice([None, f"k{rng.randrange(9)}"])
    bot, after = rng.choice([None, factories[seat]]), rng.choice([0, 0.3, 2, 9])

    def call(each, name=rng.choices(range(7), (10, 4, 2, 0.5, 2, 0.5, 0.1))[0]):  # noqa: B008
        try:
            [
                lambda: each.submit(seat, action, now, seen=seen, key=key),
                lambda: each.advance(now),
                lambda: each.set_bot(seat, bot, now, after=after),
                lambda: each.pause(now),
                lambda: each.unpause(now),
                lambda: each.update_tags({f"seat {seat}": key}),
                lambda: each.concede(view.team, now),
            ][name]()
        except jp.IllegalAction as error:
            return error.reason

    return call


def outward(table, now):
    """What a host can read of a table, but for old news."""
    since = max(0, table.cursor - 5)
    frames = [table.frame(seat, now, since) for seat in (None, 0, 1)]
    return frames, table.state, table.next_wakeup
