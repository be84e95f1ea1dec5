"""The web page: a second view of the same loop and prompts. Nothing here is imported while it is off."""
