import hashlib
import math


class BloomFilter:
    def __init__(self, n, p):
        self.m = math.ceil(-n * math.log(p) / math.log(2) ** 2)
        self.k = max(1, round(self.m / n * math.log(2)))
        self.bits = bytearray((self.m + 7) // 8)

    def positions(self, item):
        d = hashlib.md5(item.encode()).digest()
        h1, h2 = int.from_bytes(d[:8], "big"), int.from_bytes(d[8:], "big")
        return [(h1 + i * h2) % self.m for i in range(self.k)]

    def add(self, item):
        for i in self.positions(item):
            self.bits[i // 8] |= 1 << (i % 8)

    def serialize(self):
        return bytes([self.k]) + bytes(self.bits)

    @classmethod
    def deserialize(cls, data):
        bloom = cls(1, 0.5)
        bloom.k, bloom.bits = data[0], bytearray(data[1:])
        bloom.m = 8 * len(bloom.bits)
        return bloom

    def contains(self, item):
        return all(self.bits[i // 8] & (1 << (i % 8)) for i in self.positions(item))
