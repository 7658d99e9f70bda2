// A Bloom filter. Grade it with: bloomtutor grade my_filter.js

"use strict";

const crypto = require("node:crypto");
const fs = require("node:fs");

const WORD = 6; // bytes: the most that a Number always holds exactly

/** A set that may wrongly say maybe, but never wrongly says no. */
class BloomFilter {
  /**
   * An empty filter whose false positive rate reaches p at n items.
   * @param {number} n
   * @param {number} p
   */
  constructor(n, p) {
    if (!(n >= 1 && p > 0 && p < 1)) {
      throw new RangeError("need n >= 1 and 0 < p < 1");
    }
    p = Math.min(p, 0.5); // above a half, the formula would need less than one hash
    this.m = Math.max(64, Math.ceil((-n * Math.log(p)) / Math.LN2 ** 2));
    this.k = Math.max(1, Math.round((this.m / n) * Math.LN2)); // sets about half the bits
    this.bits = new Uint8Array(Math.ceil(this.m / 8));
  }

  /**
   * @param {string} item
   * @returns {number[]}
   */
  #positions(item) {
    // SHAKE gives as many bytes as we ask for, so each position gets its own.
    // Double hashing, (h1 + i * h2) % m, misses p when m is small or p is strict.
    const shake = crypto.createHash("shake128", { outputLength: WORD * this.k });
    const digest = shake.update(item).digest();
    const positions = [];
    for (let i = 0; i < this.k; i++) {
      positions.push(digest.readUIntLE(WORD * i, WORD) % this.m);
    }
    return positions;
  }

  /**
   * Sets the item's bits.
   * @param {string} item
   * @returns {boolean} true if any changed: the item is certainly new
   */
  add(item) {
    let changed = false;
    for (const position of this.#positions(item)) {
      const index = Math.floor(position / 8); // not >> 3, which keeps only 32 bits
      const mask = 1 << (position % 8);
      changed ||= (this.bits[index] & mask) === 0;
      this.bits[index] |= mask; // |= keeps the byte's other bits
    }
    return changed;
  }

  /**
   * @param {string} item
   * @returns {boolean} false if the item was certainly never added
   */
  mightContain(item) {
    return this.#positions(item).every(
      (position) => this.bits[Math.floor(position / 8)] & (1 << (position % 8)),
    );
  }

  /**
   * The false positive rate and the item count, both estimated from the fill.
   * @returns {[number, number] | null} null once every bit is set
   */
  stats() {
    let ones = 0;
    for (let byte of this.bits) {
      for (; byte; byte &= byte - 1) ones++;
    }
    const fill = ones / this.m;
    const count = (-this.m / this.k) * Math.log1p(-fill);
    return fill < 1 ? [fill ** this.k, count] : null;
  }

  /**
   * The bits, after m and k: without those two they cannot be read.
   * @returns {Buffer}
   */
  toBytes() {
    const header = Buffer.alloc(2 * WORD);
    header.writeUIntBE(this.m, 0, WORD);
    header.writeUIntBE(this.k, WORD, WORD);
    return Buffer.concat([header, this.bits]);
  }

  /**
   * The filter that toBytes wrote.
   * @param {Buffer} data
   * @returns {BloomFilter}
   */
  static fromBytes(data) {
    const filter = new BloomFilter(1, 0.5); // any size: the data replaces it
    filter.m = data.readUIntBE(0, WORD);
    filter.k = data.readUIntBE(WORD, WORD);
    filter.bits = new Uint8Array(data.subarray(2 * WORD));
    return filter;
  }
}

// The line loop: one reply for each line of standard input.
// Print your own messages to standard error.

/** @type {BloomFilter} */
let bloom;

/**
 * @param {string} line
 * @returns {string}
 */
function answer(line) {
  const [command] = line.split(" ", 1);
  const rest = line.slice(command.length + 1);
  switch (command) {
    case "new": {
      const [n, p] = rest.split(" ").map(Number);
      bloom = new BloomFilter(n, p);
      return "ok";
    }
    case "add":
      return bloom.add(rest) ? "new" : "seen";
    case "query":
      return bloom.mightContain(rest) ? "maybe" : "no";
    case "stats":
      return bloom.stats()?.join(" ") ?? "skip";
    case "reload": {
      const data = bloom.toBytes();
      if (!data) return "skip";
      bloom = BloomFilter.fromBytes(data);
      return "ok";
    }
    case "save":
      fs.writeFileSync(rest, bloom.toBytes() ?? "");
      return "ok";
    case "load":
      bloom = BloomFilter.fromBytes(fs.readFileSync(rest));
      return "ok";
    default:
      throw new Error(`unknown command: ${command}`);
  }
}

if (require.main === module) {
  const lines = fs.readFileSync(0, "utf8").split(/\r?\n/).filter(Boolean);
  console.log(lines.map(answer).join("\n"));
}
