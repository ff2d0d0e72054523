"""Checks the laptop and the box, and walks a builder through the wiring."""
