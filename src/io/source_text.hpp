// Text as editors save it, and as messages show it.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace wend::io::detail {

/// The bytes of a file. Refuses one that is empty, or that is Git LFS's stand-in for the real one.
std::string read_source(const std::filesystem::path& file);

/// The text as UTF-8 with no byte order mark. UTF-16 is converted.
std::string as_utf8(std::string bytes);

/// Whether it is a URL or names another machine, judged by its text alone.
bool is_remote(std::string_view reference);

/// The file that UTF-8 text with either kind of slash names, starting from the folder that holds `file`.
/// Refuses one that `is_remote`.
std::filesystem::path path_beside(const std::filesystem::path& file, std::string_view relative);

/// Changes only ASCII letters, whatever the locale.
std::string lower_case(std::string_view text);

/// In double quotes, cut short when long, and with control characters replaced.
std::string in_quotes(std::string_view text);

/// The few candidates most like `name`, best first, in quotes and with commas between.
std::string nearest_names(std::string_view name, std::span<const std::string_view> candidates);

}  // namespace wend::io::detail
