"""A live Jackpot table in the browser: a lobby and sockets, on `jackpot.Room` and ``room_host.py``.

Run ``python -m examples.browser``. Read ``hall.py`` first.
"""
