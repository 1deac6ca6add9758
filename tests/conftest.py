"""Hypothesis profiles: seeded and quick by default, and ``--hypothesis-profile=deep``."""

import sys
from pathlib import Path

from hypothesis import HealthCheck, settings

# For the examples. It comes last, so that the tests still meet the package as it is installed.
sys.path.append(str(Path(__file__).parents[1]))

# No deadlines: a test must not fail because the machine is busy.
settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile(
    "deep", settings.get_profile("quick"), derandomize=False, max_examples=2_000, print_blob=True
)
settings.load_profile("quick")
