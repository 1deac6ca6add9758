"""Learning environments: train a policy, then seat it at a table. Needs the ``rl`` extra."""

from jackpot.errors import missing_extra as _missing_extra

try:
    import gymnasium as _gymnasium
    import pettingzoo as _pettingzoo  # noqa: F401
except ModuleNotFoundError:
    raise _missing_extra("jackpot.rl", "rl") from None

from jackpot.rl.encoding import Encoding
from jackpot.rl.parallel import parallel_env
from jackpot.rl.policy import Policy, as_bot
from jackpot.rl.seat import SeatEnv

__all__ = ["Encoding", "Policy", "SeatEnv", "as_bot", "parallel_env"]

_gymnasium.register(f"Jackpot-v{Encoding.version}", entry_point="jackpot.rl:SeatEnv")
