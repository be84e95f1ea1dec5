"""A screen in, a one-bit picture and its text out."""
