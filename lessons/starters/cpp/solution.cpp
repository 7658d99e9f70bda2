// A Bloom filter. Grade it with: bloomtutor grade my_filter.cpp

#include <algorithm>
#include <bitset>
#include <cmath>
#include <cstdint>
#include <fstream>
#include <iostream>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

// A set that may wrongly say maybe, but never wrongly says no.
class BloomFilter {
public:
    // An empty filter whose false positive rate reaches p at n items.
    BloomFilter(std::uint64_t n, double p) {
        if (n < 1 || !(p > 0 && p < 1)) {
            throw std::invalid_argument("need n >= 1 and 0 < p < 1");
        }
        p = std::min(p, 0.5);  // above a half, the formula would need less than one hash
        const double ln2 = std::log(2.0);
        const auto items = static_cast<double>(n);
        const double bits = std::max(64.0, std::ceil(-items * std::log(p) / (ln2 * ln2)));
        m = static_cast<std::uint64_t>(bits);
        // This k leaves about half the bits set.
        k = static_cast<std::uint64_t>(std::max(1.0, std::round(bits / items * ln2)));
        bytes.resize((m + 7) / 8);
    }

    // Sets the item's bits. True if any changed: the item is certainly new.
    bool add(const std::string& item) {
        const std::uint64_t start = hash(item);
        bool changed = false;
        for (std::uint64_t i = 0; i < k; ++i) {
            const std::uint64_t at = position(start, i);
            changed |= !is_set(at);
            bytes[at / 8] |= 1U << (at % 8);  // |= keeps the byte's other bits
        }
        return changed;
    }

    // False if the item was certainly never added.
    bool might_contain(const std::string& item) const {
        const std::uint64_t start = hash(item);
        for (std::uint64_t i = 0; i < k; ++i) {
            if (!is_set(position(start, i))) {
                return false;
            }
        }
        return true;
    }

    // The false positive rate and the item count, both estimated from the fill.
    // Nothing once every bit is set, since any count could have done that.
    std::optional<std::pair<double, double>> stats() const {
        std::uint64_t ones = 0;
        for (const std::uint8_t byte : bytes) {
            ones += std::bitset<8>(byte).count();
        }
        if (ones == m) {
            return std::nullopt;
        }
        const auto bits = static_cast<double>(m);
        const auto hashes = static_cast<double>(k);
        const double fill = static_cast<double>(ones) / bits;
        return std::pair{std::pow(fill, hashes), -bits / hashes * std::log1p(-fill)};
    }

    // The bits, after a line with m and k: without those two they cannot be read.
    std::string to_bytes() const {
        const std::string header = std::to_string(m) + ' ' + std::to_string(k) + '\n';
        return header + std::string(bytes.begin(), bytes.end());
    }

    // The filter that to_bytes wrote.
    static BloomFilter from_bytes(const std::string& data) {
        BloomFilter filter;
        std::istringstream(data) >> filter.m >> filter.k;
        const std::string body = data.substr(data.find('\n') + 1);
        if (filter.m == 0 || body.size() != (filter.m + 7) / 8) {
            throw std::invalid_argument("not a saved filter");
        }
        filter.bytes.assign(body.begin(), body.end());
        return filter;
    }

private:
    std::uint64_t m = 0;
    std::uint64_t k = 0;
    std::vector<std::uint8_t> bytes;

    BloomFilter() = default;

    // SplitMix64's finaliser: every bit of x reaches every bit of the result.
    static std::uint64_t mix(std::uint64_t x) {
        x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
        x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
        return x ^ (x >> 31);
    }

    // FNV-1a. std::hash differs between compilers, which would ruin a saved filter.
    static std::uint64_t hash(const std::string& item) {
        std::uint64_t state = 0xcbf29ce484222325;
        for (const char byte : item) {
            state = (state ^ static_cast<std::uint8_t>(byte)) * 0x100000001b3;
        }
        return mix(state);
    }

    // Double hashing gives k positions for the price of one hash. Each is mixed again:
    // without that, a small or strict filter misses p many times over.
    std::uint64_t position(std::uint64_t start, std::uint64_t i) const {
        return mix(start + i * (mix(start) | 1)) % m;
    }

    bool is_set(std::uint64_t at) const { return (bytes[at / 8] >> (at % 8) & 1U) != 0; }
};

// The line loop: one reply for each line of standard input.
// Print your own messages to standard error.

int main() {
    std::cin.tie(nullptr);  // or every read would flush the replies
    std::optional<BloomFilter> filter;
    for (std::string line; std::getline(std::cin, line);) {
        const std::string command = line.substr(0, line.find(' '));
        const std::string rest = line.substr(std::min(line.size(), command.size() + 1));
        if (command == "new") {
            filter.emplace(std::stoull(rest), std::stod(rest.substr(rest.find(' '))));
            std::cout << "ok\n";
        } else if (command == "add") {
            std::cout << (filter.value().add(rest) ? "new\n" : "seen\n");
        } else if (command == "query") {
            std::cout << (filter.value().might_contain(rest) ? "maybe\n" : "no\n");
        } else if (command == "stats") {
            if (const auto stats = filter.value().stats()) {
                std::cout << stats->first << ' ' << stats->second << '\n';
            } else {
                std::cout << "skip\n";
            }
        } else if (command == "reload") {
            const std::string data = filter.value().to_bytes();
            if (!data.empty()) {
                filter.emplace(BloomFilter::from_bytes(data));
            }
            std::cout << (data.empty() ? "skip\n" : "ok\n");
        } else if (command == "save") {
            std::ofstream(rest, std::ios::binary) << filter.value().to_bytes();
            std::cout << "ok\n";
        } else if (command == "load") {
            std::ostringstream data;
            data << std::ifstream(rest, std::ios::binary).rdbuf();
            filter.emplace(BloomFilter::from_bytes(data.str()));
            std::cout << "ok\n";
        } else {
            std::cerr << "unknown command: " << command << '\n';
            return 1;
        }
    }
}
