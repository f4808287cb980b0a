#pragma once

#include "replay/machine.hpp"

namespace passlens {

/// A buffer's pixels without the padding of its rows.
Bytes dense_pixels(const Layout& layout, const Bytes& data);

/// Keeps each picture buffer as every launch that writes it leaves it.
///
/// In lockstep it also sees the passes inside a launch: a pass is over when something reads or rewrites a pixel of it.
class FrameRecorder : public Listener {
public:
    FrameRecorder(const Machine& machine, bool within_launches, Output& output);

    bool wants_reads(const Region& region) const override { return within_launches_ && is_picture(region); }
    void on_access(const Access& access) override;
    void on_launch_end() override;

private:
    struct Open {
        int buffer = 0;
        std::vector<bool> written;  ///< For each byte.
    };

    static bool is_picture(const Region& region) { return region.buffer && region.buffer->layout.is_picture; }
    void close(std::vector<Open>::iterator frame);

    const Machine* machine_;
    bool within_launches_;
    Output* output_;
    std::vector<Open> open_;
    size_t kept_bytes_ = 0;
};

}  // namespace passlens
