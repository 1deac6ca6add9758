"""Two sides against each other, with each seed played twice."""
