"""Logs of games: writing, reading, and playing them again. See docs/monitor.md."""
