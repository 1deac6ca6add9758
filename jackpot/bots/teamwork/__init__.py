"""How a whole team of Champions plays: what they tell each other, and what they do with it."""
