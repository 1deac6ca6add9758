"""Getting a call through: firing the sign, and hiding it among false tells."""
