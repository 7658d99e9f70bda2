"""Calls the Python listings for main.rs, which describes the lines read and written."""

import sys

from mask import AnyOverlap, MaskFilter
from small import AnyBit, SmallFilter
from words import Overwrite, SameStep, WordFilter


def call(name: str, k: int, before: str, item: str) -> tuple[int, object]:
    m, bits = len(before), int(before, 2)
    result: object = ""
    if name.startswith("mask"):
        integer = (AnyOverlap if name == "mask-query-any" else MaskFilter)(m)
        integer.bits = bits
        if name == "mask":
            result = integer.mask(item)
        elif name == "mask-add":
            integer.add(item)
        else:
            result = integer.might_contain(item)
        return integer.bits, result
    if name.startswith(("positions", "words")):
        broken = {"positions-same": SameStep, "words-add-overwrite": Overwrite}
        array = broken.get(name, WordFilter)(m, k)
        array.words = [(bits >> at) % 2**64 for at in range(0, m, 64)]
        if name.startswith("positions"):
            result = list(array.positions(item))
        elif name.startswith("words-add"):
            array.add(item)
        else:
            result = array.might_contain(item)
        return sum(word << 64 * at for at, word in enumerate(array.words)), result
    small = (AnyBit if name == "query-any" else SmallFilter)(m)
    small.bits = [int(digit) for digit in reversed(before)]
    if name == "add":
        small.add(item)
    elif name == "remove":
        small.remove(item)
    else:
        result = small.might_contain(item)
    return sum(bit << at for at, bit in enumerate(small.bits)), result


for line in sys.stdin:
    name, k, before, item = line.rstrip("\n").split("\t")
    bits, result = call(name, int(k), before, item)
    print(f"{bits:0{len(before)}b} {result}".lower())
