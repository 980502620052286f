// Prints a hash of each module's results, and fails if one differs from what every platform must give.
// It uses no test framework, so that it builds wherever the core does.
#include <fstream>
#include <functional>
#include <iostream>
#include <iterator>

#include "base/hash.hpp"
#include "tests/golden/cases.hpp"

namespace wend::golden {
namespace {

bool matches(const std::string& name, std::uint64_t golden,
             const std::function<void(detail::ByteWriter&)>& run) {
    std::pmr::vector<std::byte> results;
    detail::ByteWriter out(results);
    run(out);
    const std::uint64_t hash = detail::hash_bytes(results);
    std::cout << name << " 0x" << std::hex << hash
              << (hash == golden ? "\n" : " differs from the golden hash\n") << std::flush;
    return hash == golden;
}

bool matches(const Case& one) {
    if (const auto* serial = std::get_if<Case::Serial>(&one.run)) return matches(one.name, one.hash, *serial);
    bool all = true;
    for (const std::size_t workers : {1U, 2U, 8U}) {
        ThreadPool pool(workers);
        all &= matches(one.name + (" (" + std::to_string(workers) + ")"), one.hash,
                       [&](detail::ByteWriter& out) { (*std::get_if<Case::Parallel>(&one.run))(out, pool); });
    }
    return all;
}

bool file_matches(std::span<const std::byte> file) {
    return matches("file", exchange_hash, [&](detail::ByteWriter& out) { use_exchange_file(file, out); });
}

bool all_match() {
    bool all = true;
    for (const auto cases : {motion_cases, graph_cases, grid_cases, iso_cases, mesh_cases, crowd_cases}) {
        for (const Case& one : cases()) all &= matches(one);
    }
    return file_matches(exchange_file()) && all;
}

bool save_exchange_file(const char* path) {
    const std::pmr::vector<std::byte> file = exchange_file();
    std::ofstream out(path, std::ios::binary);
    return out.write(reinterpret_cast<const char*>(file.data()), std::ssize(file)).flush().good();
}

bool saved_file_matches(const char* path) {
    std::ifstream in(path, std::ios::binary);
    const std::vector<char> file(std::istreambuf_iterator<char>(in), {});
    return file_matches(std::as_bytes(std::span(file)));
}

}  // namespace
}  // namespace wend::golden

int main(int count, char** arguments) {
    using namespace wend::golden;
    if (count == 1) return all_match() ? 0 : 1;
    const std::string_view flag = count == 3 ? arguments[1] : "";
    if (flag == "--save") return save_exchange_file(arguments[2]) ? 0 : 1;
    if (flag == "--load") return saved_file_matches(arguments[2]) ? 0 : 1;
    std::cerr << "usage: wend-golden [--save FILE | --load FILE]\n";
    return 2;
}
