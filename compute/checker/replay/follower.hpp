#pragma once

#include "replay/intention.hpp"

namespace passlens {

/// Follows a replay beside its intention, and knows for each access which pass it is of, or should have been.
class Follower : public Listener {
public:
    Follower(const Machine& machine, const Intention& intention) : machine_(&machine), intention_(&intention) {}

    bool follows_accesses() const override { return true; }
    void on_launch() override;
    void on_group(uint32_t group, bool starts) override;

protected:
    struct Seen {
        Versions::Version version;
        uint16_t intended = 0;
        Timing timing = on_time;  ///< Of this read itself.
    };

    /// Each must be called for every such access of a work-item, or for none.
    Seen follow_read(const Access& access);
    /// Returns the write's version.
    uint16_t follow_write(const Access& access, Timing inputs);

    const Machine& machine() const { return *machine_; }
    const Intention& intention() const { return *intention_; }

private:
    const Machine* machine_;
    const Intention* intention_;
    Versions versions_;
    ItemStreams::Reader reads_, writes_;
};

}  // namespace passlens
