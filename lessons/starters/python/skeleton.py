"""Your Bloom filter. Grade it with: bloomtutor grade my_filter.py"""

from __future__ import annotations

import sys
from pathlib import Path


class BloomFilter:
    """A set that may wrongly say maybe, but never wrongly says no."""

    def __init__(self, n: int, p: float) -> None:
        """An empty filter whose false positive rate reaches p at n items."""
        raise NotImplementedError("choose m and k, and make m bits")

    def add(self, item: str) -> bool:
        """Set the item's bits. True if any changed: the item is certainly new."""
        raise NotImplementedError("set the item's k bits")

    def might_contain(self, item: str) -> bool:
        """False if the item was certainly never added."""
        raise NotImplementedError("test the item's k bits")

    # The rest can wait: the grader reports it as not done.

    def stats(self) -> tuple[float, float]:
        """The false positive rate and the item count, both estimated from the fill."""
        raise NotImplementedError

    def to_bytes(self) -> bytes:
        """All that from_bytes needs to rebuild this filter."""
        raise NotImplementedError

    @classmethod
    def from_bytes(cls, data: bytes) -> BloomFilter:
        """The filter that to_bytes wrote."""
        raise NotImplementedError


