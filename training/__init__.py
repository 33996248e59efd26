"""Builds and measures the presets. Not part of the installed package."""
