"""Running a game in time.

A `History` is a game as it grows. A `Runner` adds its bots and timers, in game time, and is all
that `play`, the arena and the learning environments need: `opening.open_game` gives them one. A
`Table` puts a runner on the host's clock and takes people's actions. A `Room` puts a table on a
network: it reads clients' messages, and its `RoomRunner` keeps the table in step with who is
present. `snapshot` stores a table, and `room_snapshot` a room.
"""
