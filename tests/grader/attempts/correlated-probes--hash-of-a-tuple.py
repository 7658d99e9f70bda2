import math


class BloomFilter:
    def __init__(self, n, p):
        self.m = math.ceil(-n * math.log(p) / math.log(2) ** 2)
        self.k = max(1, round(self.m / n * math.log(2)))
        self.bits = bytearray((self.m + 7) // 8)

    def positions(self, item):
        return [hash((item, i)) % self.m for i in range(self.k)]

    def add(self, item):
        for i in self.positions(item):
            self.bits[i // 8] |= 1 << (i % 8)

    def contains(self, item):
        return all(self.bits[i // 8] & (1 << (i % 8)) for i in self.positions(item))
