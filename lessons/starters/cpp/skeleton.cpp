// Your Bloom filter. Grade it with: bloomtutor grade my_filter.cpp

#include <algorithm>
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
        throw std::logic_error("not implemented: choose m and k for n = " + std::to_string(n) +
                               " and p = " + std::to_string(p));
    }

    // Sets the item's bits. True if any changed: the item is certainly new.
    bool add(const std::string& item) {
        throw std::logic_error("not implemented: set the k bits of " + item);
    }

    // False if the item was certainly never added.
    bool might_contain(const std::string& item) const {
        throw std::logic_error("not implemented: test the k bits of " + item);
    }

    // The rest can wait: the grader reports it as not done.

    // The false positive rate and the item count, both estimated from the fill.
    std::optional<std::pair<double, double>> stats() const { return std::nullopt; }

    // All that from_bytes needs to rebuild this filter.
    std::string to_bytes() const { return ""; }

    // The filter that to_bytes wrote.
    static BloomFilter from_bytes(const std::string& data) {
        throw std::logic_error("not implemented: read a filter from " +
                               std::to_string(data.size()) + " bytes");
    }
};

