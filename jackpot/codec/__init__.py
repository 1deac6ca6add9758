"""JSON for rules, actions, events, views and states, and the schema of it all.

>>> import jackpot as jp
>>> state = jp.apply(jp.new_game(), jp.Deal(), 0)
>>> loads(dumps(state), jp.GameState) == state
True
"""

from jackpot.codec.json_schema import schema
from jackpot.codec.stored import FORMAT_VERSION
from jackpot.codec.values import dumps, from_data, loads, read_action, to_data

__all__ = ["FORMAT_VERSION", "dumps", "from_data", "loads", "read_action", "schema", "to_data"]
