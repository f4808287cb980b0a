#pragma once

#include "tools/detector.hpp"

namespace passlens {

/// Barriers that only a part of a group reaches.
class BarrierDetector : public Detector {
public:
    using Detector::Detector;

    void on_divergence(const Divergence& divergence) override;
};

}  // namespace passlens
