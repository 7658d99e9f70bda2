import hashlib
import math


class BloomFilter:
    def __init__(self, n, p):
        self.m = math.ceil(-n * math.log(p) / math.log(2) ** 2)
        self.k = max(1, round(self.m / n * math.log(2)))
        self.bits = bytearray((self.m + 7) // 8)
        self.hashes = [lambda x: hashlib.md5(f"{s}{x}".encode()) for s in range(self.k)]

    def positions(self, item):
        return [int(h(item).hexdigest(), 16) % self.m for h in self.hashes]

    def add(self, item):
        for i in self.positions(item):
            self.bits[i // 8] |= 1 << (i % 8)

    def contains(self, item):
        return all(self.bits[i // 8] & (1 << (i % 8)) for i in self.positions(item))
