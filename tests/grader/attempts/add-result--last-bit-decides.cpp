#include <algorithm>
#include <cmath>
#include <fstream>
#include <iostream>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

class BloomFilter {
    size_t m;
    int k;
    std::vector<bool> bits;

    size_t index(const std::string& item, int i) const {
        return std::hash<std::string>{}(item + "#" + std::to_string(i)) % m;
    }

public:
    BloomFilter(size_t n, double p) {
        m = std::ceil(n * -std::log(p) / std::pow(std::log(2), 2));
        k = std::round(std::log(2) * m / n);
        bits.resize(m);
    }

    bool add(const std::string& item) {
        bool changed = false;
        for (int i = 0; i < k; i++) {
            changed = !bits[index(item, i)];
            bits[index(item, i)] = true;
        }
        return changed;
    }

    bool might_contain(const std::string& item) const {
        for (int i = 0; i < k; i++) {
            if (!bits[index(item, i)]) return false;
        }
        return true;
    }

    std::optional<std::pair<double, double>> stats() const { return std::nullopt; }
    std::string to_bytes() const { return ""; }
    static BloomFilter from_bytes(const std::string&) { throw 1; }
};
