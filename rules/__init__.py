"""The games: a package each, on a shared core."""
