class BloomFilter {
  constructor(n, p) {
    this.m = Math.ceil(-n * Math.log(p) / Math.LN2 ** 2);
    this.k = Math.round(this.m / n * Math.LN2);
    this.bits = new Uint8Array(Math.ceil(this.m / 8));
  }

  hash(item, seed) {
    let h = Math.imul(seed + 1, 0x9e3779b9);
    for (const c of item) {
      h = Math.imul(h ^ c.codePointAt(0), 0x5bd1e995);
      h ^= h >>> 15;
    }
    return (h >>> 0) % this.m;
  }

  add(item) {
    for (let seed = 0; seed < this.k; seed++) {
      const i = this.hash(item, seed);
      this.bits[i >> 3] |= 1 << (i & 7);
    }
    return this;
  }

  has(item) {
    for (let seed = 0; seed < this.k; seed++) {
      const i = this.hash(item, seed);
      if ((this.bits[i >> 3] & (1 << (i & 7))) !== 1) return false;
    }
    return true;
  }
}

module.exports = BloomFilter;
