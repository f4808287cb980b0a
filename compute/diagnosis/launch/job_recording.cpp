#include "launch/job.hpp"

namespace passlens {
namespace {

Copy upload_of(const Transfer& copy, int host, int buffer) {
    return {{host, copy.host_origin, copy.host_pitch}, {buffer, copy.device_origin, copy.device_pitch}, copy.region};
}

Copy reversed(const Copy& copy) {
    return {copy.to, copy.from, copy.region};
}

Allocation host_array(const std::string& name, size_t bytes, Bytes contents = {}) {
    return {name, Layout::list_of(Scalar::u8, bytes), std::move(contents), true};
}

Launch in_slots(Launch launch, const Job& job, const Slots& slots) {
    // A CUDA file's textures and arrays take the buffers of their names.
    for (int slot = 0; job.source.is_cuda() && slot < std::ssize(job.buffers); ++slot)
        launch.symbols.push_back({job.buffers[slot].name, slot});
    Launch::for_allocations(launch, [&](int& slot) { slot = slots[slot]; });
    return launch;
}

/// And the read-back. A launch's turns alternate between two sets of buffers at most, so it is recorded only twice.
void add_launches(const Job& job, Recording& recording) {
    std::map<int, int> host_copies;
    const auto add_round_trip = [&](int buffer) {
        const Layout layout = job.buffers[buffer].layout;
        if (!host_copies.contains(buffer))
            host_copies[buffer] = recording.add(host_array(job.buffers[buffer].name, layout.unpadded().bytes()));
        const Copy upload = upload_of(whole_transfer(layout), host_copies[buffer], buffer);
        recording.commands.insert(recording.commands.end(), {{reversed(upload)}, {upload}});
    };
    const RepeatedLaunch* present = nullptr;
    int turn = 0;
    std::array<Enqueue, 2> turns;
    const Slots last = job.for_each_launch([&](const RepeatedLaunch& launch, const Slots& slots) {
        turn = std::exchange(present, &launch) == &launch ? turn + 1 : 0;
        if (turn < 2) turns[turn] = recording.add(in_slots(launch, job, slots));
        recording.commands.push_back({turns[turn % 2]});
        if (!launch.round_trip || turn + 1 == launch.repeat) return;
        for (const int slot : launch.writes) add_round_trip(slots[slot]);
    });
    recording.outputs = {recording.add({job.result().name, job.result().layout.unpadded(), job.readback_onto, true})};
    recording.commands.push_back({reversed(upload_of(job.readback, recording.outputs[0], last[job.result_slot]))});
}

}  // namespace

Recording recording_of(const Job& job) {
    Recording recording{.programs = {job.source},
                        .allocations = {job.buffers.begin(), job.buffers.end()},
                        .waived_lines = job.waived_lines};
    for (int index = 0; const Buffer& buffer : job.buffers) {
        if (buffer.upload) {
            const int host = recording.add(host_array(buffer.name, buffer.host.size(), buffer.host));
            recording.commands.push_back({upload_of(*buffer.upload, host, index)});
        }
        ++index;
    }
    add_launches(job, recording);
    return recording;
}

const Bytes& result_of(const Output& output) {
    static const Bytes none;
    return output.results.empty() ? none : output.results[0];
}

}  // namespace passlens
