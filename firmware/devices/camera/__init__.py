"""Cameras: where frames come from, and the thread that turns them into throws."""
