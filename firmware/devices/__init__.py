"""Cameras, buttons, lights, screens and files, behind the app's ports."""
