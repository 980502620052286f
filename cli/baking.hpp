// What `bake`, `rebake` and `merge` share.
#pragma once

#include "cli/map.hpp"
#include "cli/output.hpp"

namespace wend::cli {

class Listener final : public BakeObserver {
public:
    Listener(std::string_view noun, std::vector<std::string>& warnings)
        : warnings_(&warnings), progress_(noun) {}

    bool progress(std::size_t done, std::size_t total) override {
        progress_.show(done, total);
        return true;
    }
    // At once, because a level in the wrong units can take minutes.
    void warning(std::string_view message) override {
        progress_.wipe();
        print_warnings({warnings_->emplace_back(message)});
    }

private:
    std::vector<std::string>* warnings_;
    Progress progress_;
};

/// Gives how many polygons were discarded: none, when there are no points.
Result<std::size_t> keep_reachable(NavMesh& mesh, const std::vector<Vec3>& points);

/// `made` ends the report's first line.
Result<Report> save_and_report(const NavMesh& mesh, const Path& output, std::string_view made,
                               std::size_t discarded, const std::vector<std::string>& warnings);

}  // namespace wend::cli
