"""The event loop, and prompts turned into screens. No I/O of its own."""
