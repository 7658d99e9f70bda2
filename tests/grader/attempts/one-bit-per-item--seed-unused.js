const crypto = require("crypto");

class BloomFilter {
  constructor(n, p) {
    this.m = Math.ceil(-n * Math.log(p) / Math.LN2 ** 2);
    this.k = Math.round(this.m / n * Math.LN2);
    this.bits = new Uint8Array(Math.ceil(this.m / 8));
  }

  hash(item, seed) {
    return parseInt(crypto.createHash("md5").update(item).digest("hex").slice(0, 8), 16) % this.m;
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
      if (!(this.bits[i >> 3] & (1 << (i & 7)))) return false;
    }
    return true;
  }
}

module.exports = BloomFilter;
