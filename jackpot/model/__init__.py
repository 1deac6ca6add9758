"""The nouns of the game: cards, tells, seats, time, options, actions and events."""
