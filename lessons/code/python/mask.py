"""A Bloom filter that is one integer."""

from small import positions


class MaskFilter:
    def __init__(self, m: int) -> None:
        self.m = m
        self.bits = 0

    # listing: mask
    def mask(self, item: str) -> int:
        mask = 0
        for i in positions(item, self.m):
            mask |= 1 << i
        return mask

    # listing: mask-add
    def add(self, item: str) -> None:
        mask = self.mask(item)
        self.bits |= mask

    # listing: mask-query
    def might_contain(self, item: str) -> bool:
        mask = self.mask(item)
        both = self.bits & mask
        return both == mask


class AnyOverlap(MaskFilter):
    """Broken on purpose: one bit in common satisfies it."""

    # listing: mask-query-any
    def might_contain(self, item: str) -> bool:
        mask = self.mask(item)
        both = self.bits & mask
        return both != 0
