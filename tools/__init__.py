"""Writes the parts of the docs that come from the code. Run `make docs`."""
