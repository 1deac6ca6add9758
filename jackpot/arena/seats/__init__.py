"""A bot that plays one seat of one game from a process of its own.

At the table it is a `remote.RemoteBot`, which sends each wake down a pipe and waits for one line
back, for as long as its `time_bank.TimeBank` allows. At the other end is any program, or a Python
bot inside `python_seat`.

That process is forked from a `launcher`, which has imported jackpot and has never seen a game, so a
seat starts in milliseconds and knows nothing. The launcher is its `supervisor` too, and ends all
that the bot started as soon as the table's end of a socket closes. The system closes that even when
the table's process is killed. Where there is no fork, `spawning` stands in for the launcher.

In a contest, a seat plays in a `box` that holds copies of its entrant's files, and `confinement`
keeps it from everything else.
"""
