"""From games to verdicts, points and ratings. Nothing here plays a game."""
