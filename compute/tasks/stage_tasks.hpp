#pragma once

#include "bench/report.hpp"
#include "exports/exports.hpp"
#include "tasks/overrides.hpp"

// Tasks on a project's stages alone, which pass by any kernel of the user's.
namespace passlens {

/// Writes the stages as a program of their own.
void export_stages(const Project& project, ExportTarget target, const fs::path& folder);

struct StageBench {
    std::string device;
    BenchReport report;
};

/// Verifies and times the strategies. What the overrides leave open is the standard masks, on a chart of 1080p.
StageBench bench_stages(const Overrides& overrides, const std::string& device, const TaskEvents& events,
                        const TaskEvents::Text& add_line);

}  // namespace passlens
