"""Sums up logs: games, the dice's fairness, the bug and the races."""
