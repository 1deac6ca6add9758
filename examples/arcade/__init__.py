"""Three older games in Jackpot's shape: Jig, Joker Hearts and Jass. Read them in that order.

Each game is a module with the same parts:

- ``State`` is an immutable value that holds everything, the seed of every deal included.
- ``new_game(players, seed)`` gives the first state, and the events that tell of it.
- ``observe(state, seat)`` builds that seat's ``View`` up from nothing, so a new secret in the state
  stays secret until somebody copies it.
- ``refusal(view, action)`` is the one place that knows what is legal. As it reads only a view, its
  answer can give nothing away.
- ``legal_actions(view)`` lists the actions that ``refusal`` lets through.
- ``apply(state, seat, action)`` asks ``refusal`` too. It returns the next state and the events, and
  does all that follows with no choice to make: the draw, the score, the next deal.

The ids in docstrings, such as AR1, are those of the rules in docs/arcade.rst.
"""
