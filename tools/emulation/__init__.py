"""Runs the tray on the Pi's real libraries, and on an emulated arm64 board."""
