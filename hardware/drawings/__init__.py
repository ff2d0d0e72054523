"""The SVG drawings. Each module has one or more functions that return a finished file's text."""
