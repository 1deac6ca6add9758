"""A live Jackpot table in the browser, built on the library's public API alone.

Run ``python -m examples.browser``. To see how a host uses the library, read ``room.py`` first.
"""
