// Your Bloom filter. Grade it with: bloomtutor grade my_filter.go
package main

import (
	"bufio"
	"fmt"
	"log"
	"os"
	"strings"
)

// BloomFilter is a set that may wrongly say maybe, but never wrongly says no.
type BloomFilter struct{}

// NewBloomFilter makes an empty filter whose false positive rate reaches p at n items.
func NewBloomFilter(n uint64, p float64) *BloomFilter {
	panic("not implemented: choose m and k, and make m bits")
}

// Add sets the item's bits. It is true if any changed: the item is certainly new.
func (f *BloomFilter) Add(item string) bool {
	panic("not implemented: set the item's k bits")
}

// MightContain is false if the item was certainly never added.
func (f *BloomFilter) MightContain(item string) bool {
	panic("not implemented: test the item's k bits")
}

// The rest can wait: the grader reports it as not done.

// Stats gives the false positive rate and the item count, both estimated from the fill.
func (f *BloomFilter) Stats() (rate, count float64, ok bool) {
	return 0, 0, false
}

// ToBytes gives all that FromBytes needs to rebuild this filter.
func (f *BloomFilter) ToBytes() []byte {
	return nil
}

// FromBytes gives the filter that ToBytes wrote.
func FromBytes(data []byte) *BloomFilter {
	panic("not implemented: read m, k and the bits")
}

