#include "io/levels/assimp/fbx_records.hpp"

#include <zlib.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>

#include "base/bytes.hpp"

namespace wend::io::detail {
namespace {

constexpr std::size_t max_record_depth = 64;
/// assimp reads a longer number as 0.
constexpr std::size_t longest_fbx_number = 31;

template <class Number>
bool parse_fbx_word(std::string_view word, Number& number) {
    const char* const first = std::to_address(word.begin());
    const auto [end, error] = std::from_chars(first, first + word.size(), number);
    return error == std::errc{} && end == first + word.size() && word.size() <= longest_fbx_number;
}

/// A binary value of one of the types `C`, `Y`, `I` and `L`.
std::int64_t signed_from(std::string_view bytes) {
    const std::size_t spare = 64 - 8 * bytes.size();
    return static_cast<std::int64_t>(wend::detail::little_endian(std::as_bytes(std::span(bytes))) << spare) >>
           spare;
}

double real_from(std::string_view bytes) {
    const std::int64_t bits = signed_from(bytes);
    return bytes.size() == 4 ? std::bit_cast<float>(static_cast<std::int32_t>(bits))
                             : std::bit_cast<double>(bits);
}

double number_in_array(const FbxRecord& record, std::string_view word) {
    double value = 0;
    if (!parse_fbx_word(word, value)) record.reject("has ", in_quotes(word), ", which is not a number");
    return value;
}

/// Calls `take` with each number of an array in a text file, `*3 { a: 1,2,3 }`, once it has been checked.
template <class Take>
void for_each_text_element(const FbxRecord& record, Take take) {
    std::uint64_t claimed = 0;
    if (record.values.size() != 1 || !record.values[0].bytes.starts_with('*') ||
        !parse_fbx_word(record.values[0].bytes.substr(1), claimed) || record.children.size() != 1 ||
        record.children[0].name != "a")
        record.reject("is not an array");
    const std::string_view text = record.children[0].values[0].bytes;
    const auto is_gap = [](char letter) { return letter == ',' || static_cast<std::uint8_t>(letter) <= ' '; };
    std::uint64_t count = 0;
    for (std::size_t start = 0, end = 0; start < text.size(); start = ++end) {
        const auto skip_digits = [&] {
            const std::size_t first = end;
            while (end < text.size() && text[end] >= '0' && text[end] <= '9') ++end;
            return end > first;
        };
        // A plain decimal is checked by its form, which is much quicker than finding its value.
        if (text[end] == '-') ++end;
        const bool has_digits = skip_digits();
        if (end < text.size() && text[end] == '.') ++end;
        skip_digits();
        const std::size_t plain_end = end;
        while (end < text.size() && !is_gap(text[end])) ++end;
        if (end == start) continue;
        const std::string_view word = text.substr(start, end - start);
        if (!has_digits || end != plain_end || word.size() > longest_fbx_number)
            number_in_array(record, word);
        take(word);
        ++count;
    }
    if (count != claimed) record.reject("claims ", claimed, " numbers, and has ", count);
}

const FbxValue& fbx_value(const FbxRecord& record, std::size_t index, std::string_view types,
                          std::string_view kind) {
    if (index >= record.values.size() || types.find(record.values[index].type) == std::string_view::npos)
        record.reject("lacks ", kind, " as its value ", index + 1);
    return record.values[index];
}

}  // namespace

void check_fbx_depth(std::size_t depth) {
    if (depth > max_record_depth)
        refuse(ErrorCode::over_limit, "its records are nested more than ", max_record_depth, " deep");
}

const FbxRecord* FbxRecord::find(std::string_view child) const {
    const auto found = std::ranges::find(children, child, &FbxRecord::name);
    return found == children.end() ? nullptr : &*found;
}

std::string_view FbxRecord::text(std::size_t index) const {
    return fbx_value(*this, index, "S", "text").bytes;
}

double FbxRecord::number(std::size_t index) const {
    const FbxValue& value = fbx_value(*this, index, "wCYILFD", "a number");
    double result = std::nan("");
    if (value.type == 'F' || value.type == 'D') {
        result = real_from(value.bytes);
    } else if (!is_text) {
        result = static_cast<double>(signed_from(value.bytes));
    } else if (!parse_fbx_word(value.bytes, result)) {
        reject("has ", in_quotes(value.bytes), ", which is not a number");
    }
    if (!std::isfinite(result)) reject("has a number that is not finite");
    return result;
}

std::int64_t FbxRecord::whole(std::size_t index) const {
    const FbxValue& value = fbx_value(*this, index, "wCYIL", "a whole number");
    if (!is_text) return signed_from(value.bytes);
    std::int64_t result = 0;
    if (!parse_fbx_word(value.bytes, result))
        reject("has ", in_quotes(value.bytes), ", which is not a whole number");
    return result;
}

std::uint64_t FbxRecord::array_size() const {
    if (!is_text) return fbx_value(*this, 0, "ifd", "an array").count;
    std::uint64_t count = 0;
    for_each_text_element(*this, [&](std::string_view /*word*/) { ++count; });
    return count;
}

std::vector<double> FbxRecord::array(std::uint64_t most) const {
    if (array_size() > most) reject("has ", array_size(), " numbers, where ", most, " is the most");
    std::vector<double> elements;
    if (is_text) {
        for_each_text_element(
            *this, [&](std::string_view word) { elements.push_back(number_in_array(*this, word)); });
        return elements;
    }
    const FbxValue& value = values[0];
    const std::size_t width = value.type == 'd' ? 8 : 4;
    std::string_view bytes = value.bytes;
    std::string inflated(value.deflated ? value.count * width : 0, '\0');
    if (!inflated.empty()) {
        auto size = static_cast<uLongf>(inflated.size());
        const int status =
            uncompress(reinterpret_cast<Bytef*>(inflated.data()), &size,
                       reinterpret_cast<const Bytef*>(bytes.data()), static_cast<uLong>(bytes.size()));
        if (status != Z_OK || size != inflated.size()) reject("has damaged data");
        bytes = inflated;
    }
    elements.resize(value.count);
    for (std::size_t i = 0; i < elements.size(); ++i) {
        const std::string_view element = bytes.substr(i * width, width);
        elements[i] = value.type == 'i' ? static_cast<double>(signed_from(element)) : real_from(element);
    }
    return elements;
}

FbxDocument::FbxDocument(std::string bytes) : bytes_(std::move(bytes)) {
    const bool binary = bytes_.starts_with("Kaydara FBX Binary");
    if (!binary) bytes_ = as_utf8(std::move(bytes_));
    root_.children = binary ? parse_binary_fbx(bytes_) : parse_text_fbx(bytes_);
}

void FbxDocument::hide_all_but(const FbxRecord& parent, std::initializer_list<const FbxRecord*> kept) {
    for (const FbxRecord& child : parent.children) {
        if (std::ranges::find(kept, &child) == kept.end()) hide(child);
    }
}

std::string FbxDocument::release() {
    for (const std::size_t name : hidden_) bytes_[name] = '_';
    root_ = {};
    hidden_ = {};
    return std::move(bytes_);
}

}  // namespace wend::io::detail
