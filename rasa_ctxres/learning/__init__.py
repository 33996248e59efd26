"""Private. Examples, the generator, fitting and scoring."""
