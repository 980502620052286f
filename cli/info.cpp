// wend info
#include "cli/map.hpp"
#include "cli/output.hpp"

namespace wend::cli {

Result<Exit> run(const InfoArguments& arguments) {
    const Result<std::unique_ptr<Map>> map = open_map(arguments.map, arguments.opening);
    if (!map) return map.error();
    const Result<Report> report = (*map)->info(arguments);
    if (!report) return report.error();
    if (arguments.json) {
        report->json.print();
    } else {
        print_report(report->text, arguments.map);
    }
    return Exit::done;
}

}  // namespace wend::cli
