"""A Bloom filter that is a list of bits."""

from hashlib import md5, sha256


def positions(item: str, m: int) -> list[int]:
    """One position from each of two hash functions."""
    digests = [function(item.encode()).digest() for function in (sha256, md5)]
    return [int.from_bytes(digest, "little") % m for digest in digests]


class SmallFilter:
    def __init__(self, m: int) -> None:
        self.bits = [0] * m

    def positions(self, item: str) -> list[int]:
        return positions(item, len(self.bits))

    # listing: add
    def add(self, item: str) -> None:
        for i in self.positions(item):
            self.bits[i] = 1

    # listing: query
    def might_contain(self, item: str) -> bool:
        for i in self.positions(item):
            if self.bits[i] == 0:
                return False
        return True

    # listing: remove
    def remove(self, item: str) -> None:
        for i in self.positions(item):
            self.bits[i] = 0


class AnyBit(SmallFilter):
    """Broken on purpose: one bit that is 1 satisfies it."""

    # listing: query-any
    def might_contain(self, item: str) -> bool:
        for i in self.positions(item):
            if self.bits[i] == 1:
                return True
        return False
