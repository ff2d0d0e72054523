"""The firmware under CPython, on the pins that adafruit-blinka gives a Raspberry Pi."""
