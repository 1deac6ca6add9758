"""Hypothesis profiles: seeded and quick by default, and ``--hypothesis-profile=deep``."""

from hypothesis import HealthCheck, settings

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
