"""Bots that play from processes of their own.

At the table, such a bot is a `seats.RemoteBot`, which sends each wake down a pipe and waits for one
line back, for as long as its `time_bank.TimeBank` allows. At the other end is any program, or a
Python bot inside `python_seat`.

Between the two stands a `keeper`: a small process that starts the bot, collects what it prints, and
ends all that it started as soon as the table's end of a socket closes. The system closes that even
when the table's process is killed. A Python bot's keeper is forked from the `fork_server`, which
has imported jackpot and has never seen a game, so a seat starts in milliseconds and knows nothing.
Where there is no fork, `spawning` does the same work with fresh interpreters and threads.
"""
