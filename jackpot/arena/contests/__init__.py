"""A round robin between many people's bots, kept in a folder.

`settings` and `entries` read the contest's file. `versions` says which of the `folder`'s games were
played by today's entrants under today's terms. `running` has `games` play the rest, and hands each
to the folder. `standings` then ranks the entrants.
"""
