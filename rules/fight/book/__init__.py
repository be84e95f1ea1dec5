"""The entries of the rulebook, each a few lines on the engine."""
