// The records of a binary FBX. Each states where it ends, and has a name, typed values and then its children.
#include "base/bytes.hpp"
#include "io/levels/assimp/fbx_records.hpp"

namespace wend::io::detail {
namespace {

class BinaryFbxParser {
public:
    explicit BinaryFbxParser(std::string_view bytes) : bytes_(bytes) {}

    std::vector<FbxRecord> parse() {
        constexpr std::size_t signature = 23;
        constexpr std::uint64_t first_wide_version = 7500;
        take(signature, bytes_.size());
        offset_size_ = take_number(4, bytes_.size()) >= first_wide_version ? 8 : 4;
        return take_records(bytes_.size(), 0);
    }

private:
    [[noreturn]] void reject(std::string_view cause) const {
        refuse(ErrorCode::bad_data, "byte ", at_, ": it is damaged or cut short: ", cause);
    }

    std::string_view take(std::uint64_t size, std::size_t end) {
        if (size > end - at_) reject("data runs past the end of what holds it");
        at_ += size;
        return bytes_.substr(at_ - size, size);
    }

    std::uint64_t take_number(std::size_t size, std::size_t end) {
        return wend::detail::little_endian(std::as_bytes(std::span(take(size, end))));
    }

    FbxValue take_array(char type, std::size_t width, std::size_t end) {
        const std::uint64_t count = take_number(4, end);
        const std::uint64_t encoding = take_number(4, end);
        const std::string_view bytes = take(take_number(4, end), end);
        if (encoding > 1 || (encoding == 0 && bytes.size() != count * width))
            reject("an array is not of the size that it claims");
        return {.type = type,
                .deflated = encoding == 1,
                .count = static_cast<std::uint32_t>(count),
                .bytes = bytes};
    }

    FbxValue take_value(std::size_t end) {
        const char type = take(1, end)[0];
        switch (type) {
            case 'C':
                return {.type = type, .bytes = take(1, end)};
            case 'Y':
                return {.type = type, .bytes = take(2, end)};
            case 'I':
            case 'F':
                return {.type = type, .bytes = take(4, end)};
            case 'L':
            case 'D':
                return {.type = type, .bytes = take(8, end)};
            case 'S':
            case 'R':
                return {.type = type, .bytes = take(take_number(4, end), end)};
            case 'b':
            case 'c':
                return take_array(type, 1, end);
            case 'i':
            case 'f':
                return take_array(type, 4, end);
            case 'l':
            case 'd':
                return take_array(type, 8, end);
            default:
                reject("a value has no known type");
        }
    }

    /// Up to a record of zeros, which ends every list.
    // NOLINTNEXTLINE(misc-no-recursion): the depth is checked.
    std::vector<FbxRecord> take_records(std::size_t end, std::size_t depth) {
        check_fbx_depth(depth);
        std::vector<FbxRecord> records;
        while (true) {
            FbxRecord record{.position = at_};
            const std::uint64_t record_end = take_number(offset_size_, end);
            const std::uint64_t count = take_number(offset_size_, end);
            const std::uint64_t values_size = take_number(offset_size_, end);
            record.name = take(take_number(1, end), end);
            if (record_end == 0 && count == 0 && values_size == 0 && record.name.empty()) return records;
            if (record_end < at_ || record_end > end || values_size > record_end - at_ || record.name.empty())
                reject("a record does not fit where it is");
            const std::size_t values_end = at_ + values_size;
            for (std::uint64_t i = 0; i < count; ++i) record.values.push_back(take_value(values_end));
            if (at_ != values_end) reject("a record's values are not of the size that it claims");
            if (at_ < record_end) record.children = take_records(record_end, depth + 1);
            if (at_ != record_end) reject("a record is not of the size that it claims");
            records.push_back(std::move(record));
        }
    }

    std::string_view bytes_;
    std::size_t at_ = 0;
    std::size_t offset_size_ = 4;
};

}  // namespace

std::vector<FbxRecord> parse_binary_fbx(std::string_view bytes) { return BinaryFbxParser(bytes).parse(); }

}  // namespace wend::io::detail
