import hashlib
import math


class BloomFilter:
    def __init__(self, n, p):
        self.m = -n * math.log(p) / math.log(2) ** 2
        self.k = max(1, round(self.m / n * math.log(2)))
        self.bits = [False] * self.m

    def positions(self, item):
        d = hashlib.md5(item.encode()).digest()
        h1, h2 = int.from_bytes(d[:8], "big"), int.from_bytes(d[8:], "big")
        return [(h1 + i * h2) % self.m for i in range(self.k)]

    def add(self, item):
        for i in self.positions(item):
            self.bits[i] = True

    def contains(self, item):
        return all(self.bits[i] for i in self.positions(item))
