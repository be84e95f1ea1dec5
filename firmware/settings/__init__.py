"""The settings: what they are, where their file is, and reading it."""
