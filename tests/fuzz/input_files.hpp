// An input as files on disk, for the readers that take a path.
#pragma once

#include <filesystem>

#include "fuzz/target.hpp"

namespace wend::fuzz {

/// Each part of the input is a file: its name on a line, then its content. Words after the first file's name
/// switch options on. They are written to a folder of this process's own, and removed at the end.
class InputFiles {
public:
    explicit InputFiles(std::string_view input);
    InputFiles(const InputFiles&) = delete;
    InputFiles& operator=(const InputFiles&) = delete;
    ~InputFiles();

    /// The one to read, which may refer to the others.
    [[nodiscard]] const std::filesystem::path& first() const { return files_.front(); }
    [[nodiscard]] bool says(std::string_view word) const {
        return words_.find(word) != std::string_view::npos;
    }

    /// The error of a read that failed, which must name a file.
    template <class T>
    [[nodiscard]] Result<> outcome(const Result<T>& read) const {
        if (read.ok()) return {};
        insist(read.error().message().starts_with(first().parent_path().string()), "an error names its file");
        return read.error();
    }

private:
    std::string_view words_;
    std::vector<std::filesystem::path> files_;
};

}  // namespace wend::fuzz
