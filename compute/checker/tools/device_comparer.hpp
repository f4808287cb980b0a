#pragma once

#include "findings/device_comparison.hpp"
#include "machine/machine.hpp"

namespace passlens {

/// Compares what the replay holds with what a real device gave, wherever a recording has that.
class DeviceComparer : public Listener {
public:
    explicit DeviceComparer(const Machine& machine) : machine_(&machine) {}

    void on_launch_end() override;
    void on_command_end(const HostCommand& command) override;

    const DeviceComparison& result() const { return result_; }

private:
    /// What may rightly differ between devices, in any of the launches that a memory's bytes came through.
    enum Leeway : uint8_t { by_floats = 1, by_order = 2 };

    /// The last launch that could write a memory.
    struct Writer {
        int launch = -1;
        const Launch* of = nullptr;
        const Bytes* padding = nullptr;  ///< Of its elements, in which a device leaves what it likes.
        size_t base = 0;
    };

    /// The replay's bytes, with the device's in place of those that have no meaning.
    Bytes bytes_of(const ReadBack& read, const Bytes& seen, const Writer& writer) const;
    void judge(const HostCommand& command, const Bytes& seen, const Bytes& replayed, const Writer& writer);

    const Machine* machine_;
    DeviceComparison result_;
    std::map<uint32_t, Writer> writers_;  ///< By memory.
    std::map<uint32_t, int> leeways_;     ///< By memory.
    int agreeing_launches_ = 0;           ///< The first so many have left nothing that is known to differ.
};

}  // namespace passlens
