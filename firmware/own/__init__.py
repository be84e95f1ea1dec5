"""What the owner adds to a tray: games, and rolls and tables."""
