import hashlib
import math


class BloomFilter:
    def __init__(self, n, p):
        self.m = math.ceil(-n * math.log(p) / math.log(2) ** 2)
        self.k = 3
        self.bits = bytearray((self.m + 7) // 8)

    def positions(self, item):
        data = item.encode()
        hashes = (hashlib.md5, hashlib.sha1, hashlib.sha256)
        return [int(h(data).hexdigest(), 16) % self.m for h in hashes]

    def add(self, item):
        for i in self.positions(item):
            self.bits[i // 8] |= 1 << (i % 8)

    def contains(self, item):
        return all(self.bits[i // 8] & (1 << (i % 8)) for i in self.positions(item))
