"""Scenarios: games written as steps at the pins, with what is expected to happen. See docs/scenarios.md."""
