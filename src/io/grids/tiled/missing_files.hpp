#pragma once

#include <optional>

#include "io/refusal.hpp"
#include "io/source_text.hpp"

namespace wend::io::detail {

/// Finds the files that a map refers to, and notes those that are not there. Whether it can do without them
/// is known only once it has been read.
class MissingFiles {
public:
    /// The file that a reference in `from` names, or nothing after noting that the `what` is missing.
    std::optional<std::filesystem::path> find(std::string_view what, const std::filesystem::path& from,
                                              std::string_view reference) {
        const Result<std::filesystem::path> file =
            guarded(from, [&] { return path_beside(from, reference); });
        std::error_code ignored;
        if (file && is_regular_file(*file, ignored)) return *file;
        all_.push_back(
            "the " + std::string(what) + " " + in_quotes(reference) +
            (is_remote(reference) ? " is not a local file, and nothing is fetched" : " is missing"));
        return std::nullopt;
    }

    /// Each as `the tileset "a.tsx" is missing`.
    [[nodiscard]] const std::vector<std::string>& all() const { return all_; }

private:
    std::vector<std::string> all_;
};

}  // namespace wend::io::detail
