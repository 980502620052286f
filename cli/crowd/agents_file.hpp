#pragma once

#include "cli/arguments.hpp"

namespace wend::cli {

struct AgentRow {
    Vec3 start;
    Vec3 goal;
    AgentSettings settings;
};

struct AgentsFile {
    std::vector<AgentRow> rows;
    std::vector<std::string> warnings;
};

Result<AgentsFile> read_agents(const CrowdArguments& arguments, const NavMesh& mesh);

/// A crowd in which each row is the agent of that index, and has been sent to its goal.
Result<Crowd> gather_crowd(const CrowdArguments& arguments, const NavMesh& mesh,
                           std::span<const AgentRow> rows);

}  // namespace wend::cli
