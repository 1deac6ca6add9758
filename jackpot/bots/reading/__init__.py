"""Stopping a call: reading the other side's tells, and choosing whom to suspect."""
