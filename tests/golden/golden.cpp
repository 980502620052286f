// Prints a hash of each module's results, and fails if one differs from what every platform must give.
// It uses no test framework, so that it builds wherever the core does.
#include <iostream>

#include "base/hash.hpp"
#include "tests/golden/cases.hpp"

int main() {
    using namespace wend::golden;
    int failed = 0;
    for (const auto cases : {motion_cases, graph_cases, grid_cases, iso_cases, mesh_cases, crowd_cases}) {
        for (const Case& one : cases()) {
            std::pmr::vector<std::byte> results;
            wend::detail::ByteWriter out(results);
            one.run(out);
            const std::uint64_t hash = wend::detail::hash_bytes(results);
            std::cout << one.name << " 0x" << std::hex << hash
                      << (hash == one.hash ? "\n" : " differs from the golden hash\n");
            failed += hash == one.hash ? 0 : 1;
        }
    }
    return failed;
}
