// Your Bloom filter. Grade it with: bloomtutor grade my_filter.js

"use strict";

const fs = require("node:fs");

/** A set that may wrongly say maybe, but never wrongly says no. */
class BloomFilter {
  /**
   * An empty filter whose false positive rate reaches p at n items.
   * @param {number} n
   * @param {number} p
   */
  constructor(n, p) {
    throw new Error(`not implemented: choose m and k for n = ${n}, p = ${p}`);
  }

  /**
   * Sets the item's bits.
   * @param {string} item
   * @returns {boolean} true if any changed: the item is certainly new
   */
  add(item) {
    throw new Error(`not implemented: set the k bits of ${item}`);
  }

  /**
   * @param {string} item
   * @returns {boolean} false if the item was certainly never added
   */
  mightContain(item) {
    throw new Error(`not implemented: test the k bits of ${item}`);
  }

  // The rest can wait: the grader reports it as not done.

  /**
   * The false positive rate and the item count, both estimated from the fill.
   * @returns {[number, number] | null}
   */
  stats() {
    return null;
  }

  /**
   * All that fromBytes needs to rebuild this filter.
   * @returns {Buffer | null}
   */
  toBytes() {
    return null;
  }

  /**
   * The filter that toBytes wrote.
   * @param {Buffer} data
   * @returns {BloomFilter}
   */
  static fromBytes(data) {
    throw new Error(`not implemented: read a filter from ${data.length} bytes`);
  }
}

