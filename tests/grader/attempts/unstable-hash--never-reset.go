package main

import (
	"bufio"
	"fmt"
	"hash/fnv"
	"log"
	"math"
	"os"
	"strings"
)

type BloomFilter struct {
	bits []bool
	m, k uint64
}

var hasher = fnv.New64()

func NewBloomFilter(n uint64, p float64) *BloomFilter {
	m := uint64(math.Ceil(-float64(n) * math.Log(p) / math.Pow(math.Ln2, 2)))
	k := uint64(math.Round(float64(m) / float64(n) * math.Ln2))
	return &BloomFilter{make([]bool, m), m, k}
}

func (f *BloomFilter) index(item string, i uint64) uint64 {
	hasher.Write([]byte(item))
	return (hasher.Sum64() + i) % f.m
}

func (f *BloomFilter) Add(item string) bool {
	isNew := !f.MightContain(item)
	for i := uint64(0); i < f.k; i++ {
		f.bits[f.index(item, i)] = true
	}
	return isNew
}

func (f *BloomFilter) MightContain(item string) bool {
	for i := uint64(0); i < f.k; i++ {
		if !f.bits[f.index(item, i)] {
			return false
		}
	}
	return true
}

func (f *BloomFilter) Stats() (rate, count float64, ok bool) { return 0, 0, false }
func (f *BloomFilter) ToBytes() []byte                       { return nil }
func FromBytes(data []byte) *BloomFilter                     { return nil }
