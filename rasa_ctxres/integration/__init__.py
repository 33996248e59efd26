"""Private. All that knows of Rasa."""
