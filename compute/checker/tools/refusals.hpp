#pragma once

#include "recording/cuda_rules.hpp"
#include "tools/detector.hpp"

namespace passlens {

/// Finds the CUDA launches that a GPU would refuse. They are replayed all the same, for their other faults.
class RefusalDetector : public Detector {
public:
    using Detector::Detector;

    void on_launch() override;

private:
    void check_shared_memory();
    void check_residence();
    /// Returns whether `asked` is over the limit.
    bool refuse_over(size_t asked, size_t limit, CudaRule rule, std::string_view text = {});

    int program_ = -1;
    int architecture_ = 0;  ///< Of that program.
};

}  // namespace passlens
