"""Private. What the resolver knows of one bot: its names, its examples and its corrections."""
