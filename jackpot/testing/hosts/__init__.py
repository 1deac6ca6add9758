"""Testing a user's server from outside, by what it rules and what it sends.

Rulings are compared with those of a reference `Table`. Leaks are found without reading a message,
so that its format does not matter: two games are played that one client cannot tell apart by its
views, news and refusals, and that client must be sent the same in both.

`stories` makes up such games with `twins`, from `openings`. `reference` works out the calls to make
and what a client may know of each. `judging` plays them on the host and shortens one that fails,
and `report` writes it out.
"""
