"""Prints the version of Python, the sum of N squares from a generator, and the best time for it in nanoseconds."""

import platform
import sys
import timeit


def squares(size):
    for i in range(size):
        yield i * i


size = int(sys.argv[1])
best = min(timeit.repeat(lambda: sum(squares(size)), number=1, repeat=10))
print(platform.python_version(), sum(squares(size)), best * 1e9)
