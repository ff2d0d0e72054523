"""The web page, and the server that shows a box on it."""
