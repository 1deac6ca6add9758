"""A round robin between strangers' bots, kept in a folder.

`settings` reads the contest's file, and `sources` finds each entrant's files. `running` asks the
`folder` which games it lacks, has `games` play them, and hands each to the folder as it ends.
`ratings` and `page` then make the leaderboard.
"""
