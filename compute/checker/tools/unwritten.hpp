#pragma once

#include "tools/detector.hpp"

namespace passlens {

/// Reads of memory that nothing wrote, and outputs that hold such memory.
class UnwrittenDetector : public Detector {
public:
    using Detector::Detector;

    bool wants_reads(const Region& region) const override { return region.memory->unwritten > 0; }
    void on_unwritten(const Access& access) override;
    void on_end() override;
};

/// The pixels or elements of an allocation that have a byte which nothing wrote, as indices.
std::vector<uint32_t> unwritten_pixels(const Region& region);

}  // namespace passlens
