"""Testing a user's server from outside, by what it rules and what it sends.

Rulings are compared with those of a reference `Table`. Messages are compared only with each other,
so their format does not matter. Two games that a client cannot tell apart by its views, news and
refusals must send it the same. Two that differ in something that it needs must not.

`scenarios` makes up such games with `twins`, from `openings`. `reference` works out each ruling and
what a client may know of it. `drivers` make the calls on a host, `judging` compares what comes of
them and shortens a game that fails, and `report` writes that out.
"""
