// wend export
#include <fmt/core.h>

#include "cli/map.hpp"
#include "cli/output.hpp"
#include "io/output.hpp"

namespace wend::cli {
namespace {

Result<> export_picture(const Map& map, const ExportArguments& arguments) {
    io::Picture picture(arguments.drawing);
    picture.add_caption(arguments.map.filename().string());
    map.draw(picture);
    return picture.save(arguments.output);
}

bool is_default(const io::PictureSettings& drawing) {
    const io::PictureSettings plain;
    return drawing.view == plain.view && drawing.size == plain.size && !drawing.crop;
}

}  // namespace

Result<Exit> run(const ExportArguments& arguments) {
    const Path& output = arguments.output;
    if (auto checked = check_output(output, {".obj", ".glb", ".png", ".svg"}, {arguments.map}); !checked) {
        return checked.error();
    }
    const std::string extension = io::format_extension(output);
    const bool is_picture = extension == ".png" || extension == ".svg";
    if (!is_picture && (!is_default(arguments.drawing) || arguments.opening.body.is_given())) {
        return Error(ErrorCode::bad_argument, output.string(),
                     ": --view, --size, --crop, --below, --radius and --height are for .png and .svg only");
    }
    const Result<std::unique_ptr<Map>> map = open_map(arguments.map, arguments.opening);
    if (!map) return map.error();
    const Result<> written = is_picture ? export_picture(**map, arguments) : (*map)->export_model(output);
    if (!written) return written.error();

    const bool sized = !io::is_stream(output);
    const auto bytes = static_cast<std::size_t>(sized ? file_size(output) : 0);
    if (arguments.json) {
        Json::object({{"file", output.string()},
                      {"bytes", sized ? Json(bytes) : Json()},
                      {"warnings", Json::array_of((*map)->warnings())}})
            .print();
    } else {
        print_report(fmt::format("{}: {}", output.string(), sized ? counted(bytes, "byte") : "written"),
                     output);
    }
    return Exit::done;
}

}  // namespace wend::cli
