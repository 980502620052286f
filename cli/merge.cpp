// wend merge
#include <fmt/core.h>

#include "cli/baking.hpp"

namespace wend::cli {
namespace {

Result<NavMesh> read_and_merge(const std::vector<Path>& files, const BakeOptions& options) {
    std::vector<std::pair<std::string, std::string>> named_contents;
    for (const Path& file : files) {
        Result<std::string> content = io::read_file(file);
        if (!content) return content.error();
        named_contents.emplace_back(file.string(), std::move(*content));
    }
    std::vector<MeshPart> parts;
    parts.reserve(files.size());
    for (const auto& [name, content] : named_contents)
        parts.push_back({name, std::as_bytes(std::span(content))});
    return merge(parts, options);
}

}  // namespace

Result<Exit> run(const MergeArguments& arguments) {
    if (auto output = check_output(arguments.output, {".wend"}, arguments.parts); !output)
        return output.error();
    std::vector<std::string> warnings;
    Result<NavMesh> mesh = [&] {
        Listener listener("parts", warnings);
        return read_and_merge(arguments.parts, {.observer = &listener, .partial = arguments.partial});
    }();
    if (!mesh) return mesh.error();
    const Result<std::size_t> discarded = keep_reachable(*mesh, arguments.reachable_from);
    if (!discarded) return discarded.error();
    Result<Report> report =
        save_and_report(*mesh, arguments.output, "merged from " + counted(arguments.parts.size(), "part"),
                        *discarded, warnings);
    if (!report) return report.error();
    if (arguments.json) {
        report->json.set("parts", arguments.parts.size());
        report->json.print();
    } else {
        print_report(report->text, arguments.output);
    }
    return Exit::done;
}

}  // namespace wend::cli
