"""A Bloom filter that is an array of 64-bit words, with double hashing."""

from collections.abc import Iterator

import mmh3

LOW_63_BITS = 2**63 - 1


def murmur3(item: str) -> tuple[int, int]:
    return mmh3.hash64(item.encode(), signed=False)


class WordFilter:
    def __init__(self, m: int, k: int) -> None:
        self.m = m
        self.k = k
        self.words = [0] * ((m + 63) // 64)

    # listing: positions
    def positions(self, item: str) -> Iterator[int]:
        h1, h2 = murmur3(item)
        for i in range(self.k):
            total = h1 + i * h2
            yield (total & LOW_63_BITS) % self.m

    # listing: words-add
    def add(self, item: str) -> None:
        for position in self.positions(item):
            word = position // 64
            bit = position % 64
            self.words[word] |= 1 << bit

    # listing: words-query
    def might_contain(self, item: str) -> bool:
        for position in self.positions(item):
            word = self.words[position // 64]
            if (word >> (position % 64)) & 1 == 0:
                return False
        return True


class SameStep(WordFilter):
    """Broken on purpose: all k positions are the same."""

    # listing: positions-same
    def positions(self, item: str) -> Iterator[int]:
        h1, h2 = murmur3(item)
        for i in range(self.k):
            total = h1 + self.k * h2
            yield (total & LOW_63_BITS) % self.m


class Overwrite(WordFilter):
    """Broken on purpose: it clears the rest of each word."""

    # listing: words-add-overwrite
    def add(self, item: str) -> None:
        for position in self.positions(item):
            word = position // 64
            bit = position % 64
            self.words[word] = 1 << bit
