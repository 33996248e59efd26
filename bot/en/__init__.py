"""The English demo."""
