"""Games to copy into `games/`, and to learn from."""
