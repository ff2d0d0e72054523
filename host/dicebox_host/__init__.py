"""The laptop side of the dice box: every command, server and page."""
