#pragma once

#include "support/worlds.hpp"

namespace wend::testing {

inline std::pmr::vector<LinkStatus> links_of(const NavMesh& mesh) {
    std::pmr::vector<LinkStatus> links;
    mesh.links(links);
    return links;
}

struct Warnings final : BakeObserver {
    void warning(std::string_view message) override { all.append(message).append("\n"); }

    std::string all;
};

}  // namespace wend::testing
