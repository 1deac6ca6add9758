"""Running a game in time: the table, its pace, and games in virtual time."""
