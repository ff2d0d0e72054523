"""The unit of time: one tick is 100 µs, and every time is a rising integer of ticks."""

MS = 10
SECOND = 1000 * MS


def earliest(first: int | None, second: int | None) -> int | None:
    """The sooner of two deadlines, where None is never."""
    if first is None or (second is not None and second < first):
        return second
    return first
