"""The Fight's mechanisms. They know no entry of the book."""
