"""``python -m jackpot`` is the ``jackpot`` command."""

from jackpot.cli import main

if __name__ == "__main__":
    main()
