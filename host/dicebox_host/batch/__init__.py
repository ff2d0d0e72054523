"""Whole games played by bots, many at a time, and what they add up to."""
