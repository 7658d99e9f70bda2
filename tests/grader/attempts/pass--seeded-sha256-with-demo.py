import hashlib
import math


class BloomFilter:
    def __init__(self, capacity, error_rate=0.01):
        self.size = math.ceil(-capacity * math.log(error_rate) / (math.log(2) ** 2))
        self.hash_count = math.ceil(self.size / capacity * math.log(2))
        self.bit_array = [0] * self.size
        print(f"size={self.size} hashes={self.hash_count}")

    def _hashes(self, item):
        for seed in range(self.hash_count):
            digest = hashlib.sha256(f"{seed}-{item}".encode()).digest()
            yield int.from_bytes(digest[:8], "big") % self.size

    def insert(self, item):
        for index in self._hashes(item):
            self.bit_array[index] = 1

    def __contains__(self, item):
        return all(self.bit_array[index] for index in self._hashes(item))


bf = BloomFilter(100)
while True:
    word = input("Word? ")
    print(word in bf)
    bf.insert(word)
