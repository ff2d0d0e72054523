"""What the benchmarks share."""

import math


def p99(values):
    """With fewer than 100 values, it is the worst of them."""
    return sorted(values)[math.ceil(0.99 * len(values)) - 1]
