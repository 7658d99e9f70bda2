from dataclasses import dataclass, field
from hashlib import blake2b
from math import ceil, log


class BitArray:
    def __init__(self, size):
        self.words = [0] * (size // 64 + 1)

    def set(self, i):
        self.words[i >> 6] |= 1 << (i & 63)

    def get(self, i):
        return self.words[i >> 6] >> (i & 63) & 1


@dataclass
class Bloom:
    expected_items: int
    false_positive_rate: float = 0.01
    count: int = field(default=0, init=False)

    def __post_init__(self):
        self.m = ceil(self.expected_items * log(1 / self.false_positive_rate) / log(2) ** 2)
        self.k = ceil(log(1 / self.false_positive_rate, 2))
        self.array = BitArray(self.m)

    def _indexes(self, key: bytes):
        a, b = divmod(int(blake2b(key, digest_size=16).hexdigest(), 16), 2**64)
        return ((a + i * b) % self.m for i in range(self.k))

    def add(self, key: bytes) -> bool:
        present = self.may_contain(key)
        for i in self._indexes(key):
            self.array.set(i)
        return present

    def may_contain(self, key: bytes) -> bool:
        return all(map(self.array.get, self._indexes(key)))


if __name__ == "__main__":
    print(Bloom(10).add(b"x"))
