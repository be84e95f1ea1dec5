"""Cameras, buttons, lights and screens, behind the app's ports."""
