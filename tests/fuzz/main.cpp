// libFuzzer's entry points. `--target=NAME` chooses the target, and `--seeds=FOLDER` writes its seeds there.
#include <wend/base/random.hpp>
#include <wend/io/files.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "fuzz/target.hpp"
#include "io/decimal.hpp"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

namespace wend::fuzz {
namespace {

Target chosen_target;

std::string_view flag_value(std::span<char*> arguments, std::string_view flag) {
    for (const std::string_view argument : arguments) {
        if (argument.starts_with(flag)) return argument.substr(flag.size());
    }
    return {};
}

void start(std::span<char*> arguments) {
    const std::vector<Target> targets = all_targets();
    const auto found = std::ranges::find(targets, flag_value(arguments, "--target="), &Target::name);
    if (found == targets.end()) {
        std::fputs("--target= must be one of:", stderr);
        for (const Target& target : targets) std::fprintf(stderr, " %s", std::string(target.name).c_str());
        std::fputs("\n", stderr);
        std::exit(2);
    }
    chosen_target = *found;
    const std::filesystem::path folder = flag_value(arguments, "--seeds=");
    if (folder.empty()) return;
    int number = 0;
    for (const std::string& seed : chosen_target.seeds())
        io::write_file(folder / ("seed-" + std::to_string(number++)), seed).value();
}

/// At the edge of some range, or small and often round, so that shapes touch and overlap.
double telling_number(Random& random) {
    constexpr std::array edges{0.0,       1.0,  2.0,        3.0,    63.0,       256.0, 65536.0,
                               9999999.0, 1e9,  0x1p31 - 1, 0x1p31, 0x1p32 - 1, 1e-4,  1e-9,
                               1e-320,    1e12, 1e17,       1e19,   1e38,       1e308};
    const std::uint32_t kind = random.below(8);
    if (kind < 3) return edges[random.below(edges.size())] * (kind == 0 ? -1 : 1);
    return kind == 3 ? random.between(-1, 9) : random.below(kind < 6 ? 9 : 36) / (kind < 6 ? 1.0 : 4.0);
}

/// Replaces the next number in text, which changing bytes seldom does well.
void respell_number(std::string& text, std::size_t from, double number) {
    const std::size_t digit = text.find_first_of("0123456789", from);
    if (digit == std::string::npos) return;
    constexpr std::string_view in_number = "0123456789.-";
    const std::size_t first = text.find_last_not_of(in_number, digit) + 1;
    text.replace(first, text.find_first_not_of(in_number, digit) - first, io::exact_decimal(number));
}

/// The same for the next bytes that look like a float or a double.
template <class Real>
void overwrite_number(std::string& bytes, std::size_t from, Real number) {
    for (std::size_t at = from; at + sizeof(Real) <= bytes.size(); ++at) {
        Real old = 0;
        std::memcpy(&old, &bytes[at], sizeof(Real));
        if (std::abs(old) > 0.01 && std::abs(old) < 10'000) {
            std::memcpy(&bytes[at], &number, sizeof(Real));
            return;
        }
    }
}

std::size_t mutate(std::span<std::uint8_t> room, std::size_t size, unsigned seed) {
    Random random(seed);
    if (size == 0 || random.below(2) != 0) return LLVMFuzzerMutate(room.data(), size, room.size());
    std::string input = as_text(std::as_bytes(room.first(size)));
    const std::size_t from = random.below(static_cast<std::uint32_t>(size));
    const double number = telling_number(random);
    if (input.find('\0', from) == std::string::npos) {
        respell_number(input, from, number);
    } else if (random.below(2) == 0) {
        overwrite_number(input, from, number);
    } else {
        overwrite_number(input, from, static_cast<float>(std::clamp(number, -1e38, 1e38)));
    }
    return input.copy(reinterpret_cast<char*>(room.data()), room.size());
}

}  // namespace
}  // namespace wend::fuzz

// NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer fixes the signature.
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
    wend::fuzz::start({*arguments, static_cast<std::size_t>(*count)});
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const wend::Result<> outcome = wend::fuzz::chosen_target.run({reinterpret_cast<const char*>(data), size});
    wend::fuzz::insist(outcome.ok() || !outcome.error().message().empty(), "a refusal names its cause");
    return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
    return wend::fuzz::mutate({data, max_size}, size, seed);
}
