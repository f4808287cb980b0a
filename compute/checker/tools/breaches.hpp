#pragma once

#include "tools/detector.hpp"

namespace passlens {

/// The rules of a language that are broken as a kernel runs.
class BreachDetector : public Detector {
public:
    using Detector::Detector;

    void on_breach(const Breach& breach) override;
};

}  // namespace passlens
