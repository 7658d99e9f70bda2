// A Bloom filter. Grade it with: bloomtutor grade my_filter.go
package main

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"log"
	"math"
	"math/bits"
	"os"
	"strings"
)

// BloomFilter is a set that may wrongly say maybe, but never wrongly says no.
type BloomFilter struct {
	m, k  uint64
	bytes []byte
}

// NewBloomFilter makes an empty filter whose false positive rate reaches p at n items.
func NewBloomFilter(n uint64, p float64) *BloomFilter {
	if n < 1 || !(p > 0 && p < 1) {
		panic("need n >= 1 and 0 < p < 1")
	}
	p = math.Min(p, 0.5) // above a half, the formula would need less than one hash
	m := math.Max(64, math.Ceil(-float64(n)*math.Log(p)/(math.Ln2*math.Ln2)))
	k := math.Max(1, math.Round(m/float64(n)*math.Ln2)) // leaves about half the bits set
	return &BloomFilter{uint64(m), uint64(k), make([]byte, (uint64(m)+7)/8)}
}

// mix is SplitMix64's finaliser: every bit of x reaches every bit of the result.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// hash is FNV-1a. A maphash seed changes with each process, which would ruin a saved filter.
func hash(item string) uint64 {
	state := fnv.New64a()
	state.Write([]byte(item))
	return mix(state.Sum64())
}

// probe uses double hashing: k positions for the price of one hash. Each is mixed again:
// without that, a small or strict filter misses p many times over.
func (f *BloomFilter) probe(start, i uint64) (index uint64, mask byte) {
	position := mix(start+i*(mix(start)|1)) % f.m
	return position / 8, 1 << (position % 8)
}

// Add sets the item's bits. It is true if any changed: the item is certainly new.
func (f *BloomFilter) Add(item string) bool {
	start, changed := hash(item), false
	for i := uint64(0); i < f.k; i++ {
		index, mask := f.probe(start, i)
		changed = changed || f.bytes[index]&mask == 0
		f.bytes[index] |= mask // |= keeps the byte's other bits
	}
	return changed
}

// MightContain is false if the item was certainly never added.
func (f *BloomFilter) MightContain(item string) bool {
	start := hash(item)
	for i := uint64(0); i < f.k; i++ {
		if index, mask := f.probe(start, i); f.bytes[index]&mask == 0 {
			return false
		}
	}
	return true
}

// Stats gives the false positive rate and the item count, both estimated from the fill.
// Once every bit is set it is not ok, since any count could have done that.
func (f *BloomFilter) Stats() (rate, count float64, ok bool) {
	ones := 0
	for _, b := range f.bytes {
		ones += bits.OnesCount8(b)
	}
	m, k := float64(f.m), float64(f.k)
	fill := float64(ones) / m
	return math.Pow(fill, k), -m / k * math.Log1p(-fill), fill < 1
}

// ToBytes gives the bits, after m and k: without those two they cannot be read.
func (f *BloomFilter) ToBytes() []byte {
	data := binary.BigEndian.AppendUint64(nil, f.m)
	data = binary.BigEndian.AppendUint64(data, f.k)
	return append(data, f.bytes...)
}

// FromBytes gives the filter that ToBytes wrote.
func FromBytes(data []byte) *BloomFilter {
	m, k := binary.BigEndian.Uint64(data), binary.BigEndian.Uint64(data[8:])
	return &BloomFilter{m, k, append([]byte(nil), data[16:]...)}
}

// The line loop: one reply for each line of standard input.
// Print your own messages to standard error.

func main() {
	in, out := bufio.NewScanner(os.Stdin), bufio.NewWriter(os.Stdout)
	var filter *BloomFilter
	for in.Scan() {
		command, rest, _ := strings.Cut(in.Text(), " ")
		reply := "ok"
		switch command {
		case "new":
			var n uint64
			var p float64
			_, err := fmt.Sscan(rest, &n, &p)
			exitOn(err)
			filter = NewBloomFilter(n, p)
		case "add":
			if reply = "seen"; filter.Add(rest) {
				reply = "new"
			}
		case "query":
			if reply = "no"; filter.MightContain(rest) {
				reply = "maybe"
			}
		case "stats":
			reply = "skip"
			if rate, count, ok := filter.Stats(); ok {
				reply = fmt.Sprint(rate, count)
			}
		case "reload":
			if data := filter.ToBytes(); data != nil {
				filter = FromBytes(data)
			} else {
				reply = "skip"
			}
		case "save":
			exitOn(os.WriteFile(rest, filter.ToBytes(), 0o600))
		case "load":
			data, err := os.ReadFile(rest)
			exitOn(err)
			filter = FromBytes(data)
		default:
			log.Fatalf("unknown command: %s", command)
		}
		// Flush only whole lines, so that a debug print cannot land in the middle of one.
		if out.Available() <= len(reply) {
			exitOn(out.Flush())
		}
		out.WriteString(reply)
		out.WriteByte('\n')
	}
	exitOn(in.Err())
	exitOn(out.Flush())
}

func exitOn(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
