class BloomFilter {
  constructor(n, p) {
    this.m = Math.ceil(-n * Math.log(p) / Math.LN2 ** 2);
    this.k = Math.round(this.m / n * Math.LN2);
    this.bits = new Array(this.m).fill(false);
  }

  hash(item, seed) {
    let h = seed + 7;
    for (let i = 0; i < item.length; i++) h = h * 31 + item.charCodeAt(i);
    return h % this.m;
  }

  add(item) {
    for (let seed = 0; seed < this.k; seed++) {
      const i = this.hash(item, seed);
      this.bits[i] = true;
    }
    return this;
  }

  has(item) {
    for (let seed = 0; seed < this.k; seed++) {
      const i = this.hash(item, seed);
      if (!(this.bits[i])) return false;
    }
    return true;
  }
}
