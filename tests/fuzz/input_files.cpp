#include "fuzz/input_files.hpp"

#include <zlib.h>

#include <algorithm>
#include <fstream>
#include <random>

namespace wend::fuzz {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_files = 4;

struct OwnFolder {
    OwnFolder() { fs::create_directory(path); }
    OwnFolder(const OwnFolder&) = delete;
    OwnFolder& operator=(const OwnFolder&) = delete;
    ~OwnFolder() {
        std::error_code ignored;
        fs::remove_all(path, ignored);
    }

    fs::path path = fs::temp_directory_path() / ("wend-fuzz-" + std::to_string(std::random_device{}()));
};

/// Only letters, digits and dots are kept, so that nothing is written outside the folder.
fs::path plain_file(std::string_view heading) {
    static const OwnFolder folder;
    const std::string_view word = heading.substr(0, 16);
    const auto is_plain = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '.'; };
    const std::string name(word.begin(), std::ranges::find_if_not(word, is_plain));
    return folder.path / (name.empty() || name.starts_with('.') ? "unnamed" : name);
}

/// Makes the checksum of each chunk right.
void reseal_png(std::string& file) {
    for (std::size_t at = 8; at + 12 <= file.size();) {
        std::size_t size = 0;
        for (const char byte : file.substr(at, 4)) size = size << 8U | static_cast<unsigned char>(byte);
        if (size > file.size() - at - 12) return;
        const uLong sum = crc32_z(0, reinterpret_cast<const Bytef*>(&file[at + 4]), size + 4);
        at += size + 12;
        for (std::size_t i = 0; i < 4; ++i) file[at - 1 - i] = static_cast<char>(sum >> (8 * i));
    }
}

}  // namespace

InputFiles::InputFiles(std::string_view input) {
    for (const std::string_view part : parts_of(input)) {
        if (files_.size() == most_files) break;
        const std::string_view heading = part.substr(0, part.find('\n'));
        if (files_.empty()) words_ = heading;
        std::string content(part.substr(std::min(heading.size() + 1, part.size())));
        if (content.starts_with("\x89PNG")) reseal_png(content);
        std::ofstream(files_.emplace_back(plain_file(heading)), std::ios::binary) << content;
    }
}

InputFiles::~InputFiles() {
    for (const fs::path& file : files_) fs::remove(file);
}

}  // namespace wend::fuzz
