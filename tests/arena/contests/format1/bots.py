"""The entrants of a saved contest. Any change to this file would set its games aside."""


class Idle:
    def __init__(self, rng):
        pass

    def act(self, view, news):
        return None


class Broken(Idle):
    def act(self, view, news):
        return 1 / 0
