#pragma once

#include "base/control.hpp"
#include "device/device.hpp"

namespace passlens {

/// Scratch memory that outlasts a runner, so that an edit allocates none.
struct Scratchpad {
    cl::Buffer buffer;
    size_t bytes = 0;
};

/// Runs one stage's pass, any number of times, as its strategy plans it.
class PassRunner {
public:
    /// `expected_passes` tells whether a special program is worth its compile time.
    PassRunner(Device& device, cl::CommandQueue queue, Scratchpad& scratch, Method method, Shape shape,
               const Pass& pass, int expected_passes);

    /// Leaves `from` as it is and the result in `to`. `spare` is needed for more than one launch, and overwritten.
    /// The work may still be in the queue on return. Progress is reported counting from `passes_before`.
    void run(const cl::Buffer& from, const cl::Buffer& to, const cl::Buffer& spare, int passes, int passes_before,
             const Control& control);

    /// A launch over no rows. Drivers finish compiling in a kernel's first launch, which must not count as a pass's
    /// time.
    void warm_up(const cl::Buffer& from, const cl::Buffer& to);

    const Plan& plan() const { return plan_; }

private:
    void choose_program(int expected_passes);
    void launch(const cl::Memory& from, const cl::Memory& to, const PassArguments& arguments);
    void run_pass(const cl::Memory& from, const cl::Memory& to, int passes, int passes_before, const Control& control);
    void run_on_images(const cl::Buffer& from, const cl::Buffer& to, int passes, int passes_before,
                       const Control& control);
    double seconds_per_row() const;

    Device* device_;
    cl::CommandQueue queue_;
    Plan plan_;
    cl::Kernel kernel_;
    cl::Buffer weights_;

    std::array<cl::Image2D, 2> images_;
    double queued_seconds_ = 0;
};

}  // namespace passlens
