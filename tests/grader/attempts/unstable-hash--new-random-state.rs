use std::error::Error;
use std::fs;
use std::hash::*;
use std::io::{self, BufRead, BufWriter, Write};

struct BloomFilter {
    bits: Vec<bool>,
    m: usize,
    k: u32,
}

impl BloomFilter {
    fn new(n: u64, p: f64) -> Self {
        let m = (-(n as f64) * p.ln() / 2f64.ln().powi(2)).ceil() as usize;
        let k = (-p.log2()).ceil() as u32;
        Self { bits: vec![false; m], m, k }
    }

    fn index(&self, item: &str, i: u32) -> usize {
        let mut hasher = RandomState::new().build_hasher();
        (i, item).hash(&mut hasher);
        hasher.finish() as usize % self.m
    }

    fn add(&mut self, item: &str) -> bool {
        let mut changed = false;
        for i in 0..self.k {
            let at = self.index(item, i);
            let old = self.bits[at];
            self.bits[at] = true;
            changed |= !old;
        }
        changed
    }

    fn might_contain(&self, item: &str) -> bool {
        (0..self.k).all(|i| self.bits[self.index(item, i)])
    }

    fn stats(&self) -> Option<(f64, f64)> { None }
    fn to_bytes(&self) -> Vec<u8> { Vec::new() }
    fn from_bytes(data: &[u8]) -> Option<Self> { None }
}
