import crypto from "node:crypto";
import { strict as assert } from "node:assert";

export default class BloomFilter {
  constructor(n, p) {
    this.m = Math.ceil(-n * Math.log(p) / Math.LN2 ** 2);
    this.k = Math.round(this.m / n * Math.LN2);
    this.bits = new Uint8Array(Math.ceil(this.m / 8));
  }

  hash(item, seed) {
    return crypto.createHash("md5").update(seed + ":" + item).digest().readUInt32BE(0) % this.m;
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

const demo = new BloomFilter(10, 0.1).add("a");
console.log(demo);
assert.equal(demo.has("a"), false);
