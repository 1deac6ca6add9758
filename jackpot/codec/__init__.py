"""JSON for rules, actions, events, views and states, and the schema of it all.

>>> import jackpot as jp
>>> state = jp.apply(jp.new_game(), jp.Deal(), 0)
>>> loads(dumps(state), jp.GameState) == state
True
"""

from jackpot.codec.api import dumps, from_data, loads, read_action, to_data
from jackpot.codec.json_schema import schema
from jackpot.codec.versions import FORMAT_VERSION

__all__ = ["FORMAT_VERSION", "dumps", "from_data", "loads", "read_action", "schema", "to_data"]
