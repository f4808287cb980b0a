#pragma once

#include "machine/machine.hpp"
#include "recording/output.hpp"

namespace passlens {

/// Keeps each picture buffer as every launch that writes it leaves it.
///
/// In lockstep it also sees the passes inside a launch: a pass is over when something reads or rewrites a pixel of it.
class FrameRecorder : public Listener {
public:
    FrameRecorder(const Machine& machine, bool within_launches, Output& output);

    bool wants_reads(const Region& region) const override { return within_launches_ && is_picture(region); }
    bool follows_accesses() const override { return true; }
    void on_access(const Access& access) override;
    void on_launch_end() override;

    /// The number, from 1, of the frame that is being written to this picture. 0 if none is, or there is no room.
    int pass_under_way(const Region& region) const;

private:
    struct Open {
        int buffer = 0;
        size_t index = 0;           ///< Among the frames.
        std::vector<bool> written;  ///< For each byte.
    };

    void close(std::vector<Open>::iterator frame);

    const Machine* machine_;
    bool within_launches_;
    Output* output_;
    std::vector<Open> open_;
    size_t kept_bytes_ = 0;
};

}  // namespace passlens
