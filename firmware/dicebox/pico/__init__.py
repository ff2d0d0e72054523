"""The Pico itself: the only code that imports machine or rp2, the main loop, and the launcher."""
