"""Who sees what. Nothing outside this package decides that."""
