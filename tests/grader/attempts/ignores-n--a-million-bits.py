import hashlib
import math


class BloomFilter:
    def __init__(self, n, p):
        self.m = 1_000_000
        self.k = 5
        self.bits = bytearray((self.m + 7) // 8)

    def positions(self, item):
        d = hashlib.md5(item.encode()).digest()
        h1, h2 = int.from_bytes(d[:8], "big"), int.from_bytes(d[8:], "big")
        return [(h1 + i * h2) % self.m for i in range(self.k)]

    def put(self, item):
        for i in self.positions(item):
            self.bits[i // 8] |= 1 << (i % 8)

    def lookup(self, item):
        return all(self.bits[i // 8] & (1 << (i % 8)) for i in self.positions(item))
