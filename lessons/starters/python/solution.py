"""A Bloom filter. Grade it with: bloomtutor grade my_filter.py"""

from __future__ import annotations

import hashlib
import math
import struct
import sys
from pathlib import Path

HEADER = struct.Struct(">QI")  # m, then k


class BloomFilter:
    """A set that may wrongly say maybe, but never wrongly says no."""

    def __init__(self, n: int, p: float) -> None:
        """An empty filter whose false positive rate reaches p at n items."""
        if n < 1 or not 0 < p < 1:
            raise ValueError(f"need n >= 1 and 0 < p < 1, not n={n} and p={p}")
        p = min(p, 0.5)  # above a half, the formula would need less than one hash
        self.m = max(64, math.ceil(-n * math.log(p) / math.log(2) ** 2))
        self.k = max(1, round(self.m / n * math.log(2)))  # sets about half the bits
        self.bits = bytearray((self.m + 7) // 8)

    def _positions(self, item: str) -> list[int]:
        # Not hash(): it changes with each process, which would ruin a saved filter.
        # SHAKE gives as many bytes as we ask for, so each position gets its own 8.
        # Double hashing, (h1 + i * h2) % m, misses p when m is small or p is strict.
        digest = hashlib.shake_128(item.encode()).digest(8 * self.k)
        return [word % self.m for word in struct.unpack(f"<{self.k}Q", digest)]

    def add(self, item: str) -> bool:
        """Set the item's bits. True if any changed: the item is certainly new."""
        changed = False
        for position in self._positions(item):
            index, mask = position // 8, 1 << (position % 8)
            if not self.bits[index] & mask:
                self.bits[index] |= mask  # |= keeps the byte's other bits
                changed = True
        return changed

    def might_contain(self, item: str) -> bool:
        """False if the item was certainly never added."""
        return all(
            self.bits[position // 8] & (1 << (position % 8))
            for position in self._positions(item)
        )

    def stats(self) -> tuple[float, float]:
        """The false positive rate and the item count, both estimated from the fill."""
        fill = bin(int.from_bytes(self.bits, "little")).count("1") / self.m
        count = -self.m / self.k * math.log1p(-fill) if fill < 1 else math.nan
        return fill**self.k, count

    def to_bytes(self) -> bytes:
        """The bits, after m and k: without those two they cannot be read."""
        return HEADER.pack(self.m, self.k) + self.bits

    @classmethod
    def from_bytes(cls, data: bytes) -> BloomFilter:
        """The filter that to_bytes wrote."""
        bloom = cls.__new__(cls)  # not __init__: the size comes from the data
        bloom.m, bloom.k = HEADER.unpack_from(data)
        bloom.bits = bytearray(data[HEADER.size :])
        return bloom


# The line loop: one reply for each line of standard input.
# Print your own messages to standard error.


def main() -> None:
    bloom = None
    for line in sys.stdin.buffer:  # bytes, so that the locale cannot garble an item
        command, _, rest = line.decode().rstrip("\r\n").partition(" ")
        if command == "new":
            n, p = rest.split()
            bloom = BloomFilter(int(n), float(p))
            reply = "ok"
        elif bloom is None:
            sys.exit("the first line must be: new N P")
        elif command == "add":
            reply = "new" if bloom.add(rest) else "seen"
        elif command == "query":
            reply = "maybe" if bloom.might_contain(rest) else "no"
        elif command == "stats":
            try:
                rate, count = bloom.stats()
                reply = f"{rate} {count}"
            except NotImplementedError:
                reply = "skip"
        elif command == "reload":
            try:
                bloom = BloomFilter.from_bytes(bloom.to_bytes())
                reply = "ok"
            except NotImplementedError:
                reply = "skip"
        elif command == "save":
            Path(rest).write_bytes(bloom.to_bytes())
            reply = "ok"
        elif command == "load":
            bloom = BloomFilter.from_bytes(Path(rest).read_bytes())
            reply = "ok"
        else:
            sys.exit(f"unknown command: {command}")
        sys.stdout.write(reply + "\n")


if __name__ == "__main__":
    main()
