"""Who is in a room, and who wants to give up. Times are the host's, in milliseconds."""

import attrs

from jackpot.model.seats import TEAMS, Team, team_of

ASKING_LASTS = 60_000
"""A request to concede lapses, or a teammate's bad connection could end the game an hour later."""


@attrs.define
class Attendance:
    people: frozenset[int]
    grace: int | None
    """How long a person is present after a message. ``None`` is for ever."""
    heard: dict[int, int] = attrs.Factory(dict)
    """Those who are present, and when each was last heard from."""
    asked: dict[int, int] = attrs.Factory(dict)
    """Those who are asking to concede, and when each last did."""

    @property
    def deserted(self) -> bool:
        """Whether the room has people, and none of them is present."""
        return bool(self.people and not self.heard)

    def needs_bot(self, seat: int) -> bool:
        """Nobody stands in at a deserted table, since it stands still."""
        return seat not in self.people or not (self.deserted or seat in self.heard)

    def next_lapse(self) -> int | None:
        lapses = [at + ASKING_LASTS for at in self.asked.values()]
        if self.grace is not None:
            lapses += [at + self.grace for at in self.heard.values()]
        return min(lapses, default=None)

    def lapse(self, now: int) -> None:
        """Forget what has run out."""
        self.asked = {seat: at for seat, at in self.asked.items() if now < at + ASKING_LASTS}
        self.heard = self.heard_at(now)

    def heard_at(self, now: int) -> dict[int, int]:
        """What is left of `heard` by a time."""
        grace = self.grace
        return {seat: at for seat, at in self.heard.items() if grace is None or now < at + grace}

    def start_afresh(self, now: int) -> None:
        """Give everyone their whole grace, as the game goes on."""
        self.heard, self.asked = dict.fromkeys(self.people, now), {}

    def set_people(self, people: frozenset[int], now: int) -> None:
        """A newcomer is present, unless the room is deserted: then it waits for a message."""
        new = {} if self.deserted else dict.fromkeys(people - self.people, now)
        self.heard = {seat: at for seat, at in (self.heard | new).items() if seat in people}
        self.asked = {seat: at for seat, at in self.asked.items() if seat in people}
        self.people = people

    def asking_in(self, team: Team) -> frozenset[int]:
        return frozenset(seat for seat in self.asked if team_of(seat) is team)

    def conceding_team(self) -> Team | None:
        """A team of which somebody is present, and all who are present have asked."""
        for team in TEAMS:
            present = {seat for seat in self.heard if team_of(seat) is team}
            if present and present <= self.asking_in(team):
                return team
        return None
