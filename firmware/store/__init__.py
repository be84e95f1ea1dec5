"""Saved games and the roll log."""
