#include "replay/tracer.hpp"

#include <cstring>

#include "replay/follower.hpp"
#include "replay/replay.hpp"
#include "tools/unwritten.hpp"

namespace passlens {
namespace {

constexpr size_t max_events = size_t{1} << 24;
constexpr size_t max_marked_entries = 256;

void widen(std::array<int32_t, 4>& box, const Layout& layout, const Access& access) {
    for (const size_t offset : {access.offset, access.offset + access.size - 1})
        if (const auto pixel = layout.pixel_at(offset)) {
            const auto x = static_cast<int32_t>((*pixel)[0]);
            const auto y = static_cast<int32_t>((*pixel)[1]);
            box = {std::min(box[0], x), std::min(box[1], y), std::max(box[2], x), std::max(box[3], y)};
        }
}

class Tracer : public Follower, public FindingLog::Observer {
public:
    Tracer(Machine& machine, const Intention& intention, Trace& trace)
        : Follower(machine, intention),
          trace_(&trace),
          result_(machine.memory().region_of(machine.recording().outputs[0])) {}

    bool wants_reads(const Region& region) const override {
        return region.may_race || region.space == Space::local || is_picture(region);
    }

    void on_launch() override {
        Follower::on_launch();
        inputs_.assign(size_t{machine().grid().group_count()} * machine().grid().group_items(), on_time);
        trace_->footprints.emplace_back(machine().grid().group_count());
    }

    void on_end() override { unwritten_ = unwritten_pixels(result_); }

    void on_access(const Access& access) override {
        const Region& region = *access.region;
        if (!access.is_write && !wants_reads(region)) return;
        Footprint& footprint = trace_->footprints.back()[machine().group_index()];
        if (is_picture(region))
            widen(access.is_write ? footprint.writes : footprint.reads, region.allocation->layout, access);
        uint8_t& inputs = inputs_[item_number(machine())];
        if (access.is_write) {
            const auto timing = static_cast<Timing>(inputs & (too_old | too_new));
            inputs |= has_written;
            const uint16_t version = follow_write(access, timing);
            if (region.allocation) log_write(access, is_picture(region) ? version : 0, timing);
            return;
        }
        const Seen seen = follow_read(access);
        // A write is computed from the reads since the last one. Writes in a row, as of three channels, share theirs.
        inputs = ((inputs & has_written) != 0 ? 0 : inputs) | seen.timing | seen.version.timing;
        if (seen.timing != on_time && region.allocation)
            log(access, {.offset = static_cast<uint32_t>(access.offset), .timing = seen.timing}, 0);
    }

    void on_finding(size_t entry, const Access* access) override {
        if (entry >= max_marked_entries) return;
        const Layout& result = result_.allocation->layout;
        // A fault that is at no pixel is shown at its work-item's own.
        const uint64_t* id = machine().registers().queries[abi::global_id];
        std::optional<std::array<size_t, 2>> pixel = machine().grid().dimensions == 1
                                                         ? std::array{id[0] % result.width, id[0] / result.width}
                                                         : std::array{id[0], id[1]};
        if (access && access->region->allocation && access->region->allocation->layout.is_picture == result.is_picture)
            pixel = access->region->allocation->layout.pixel_at(access->offset);
        if (!pixel) return;
        marks_.resize(std::max(marks_.size(), entry + 1));
        marks_[entry].resize(result.width * result.height);
        marks_[entry][std::min((*pixel)[1], result.height - 1) * result.width +
                      std::min((*pixel)[0], result.width - 1)] = true;
    }

    std::vector<uint32_t> pixels_of(const Finding& finding) const {
        if (finding.kind == FindingKind::unwritten_output) return unwritten_;
        const Layout& result = result_.allocation->layout;
        std::vector<uint32_t> pixels;
        for (uint32_t pixel = 0; pixel < result.width * result.height; ++pixel)
            if (std::ranges::any_of(finding.entries, [&](size_t entry) {
                    return entry < marks_.size() && !marks_[entry].empty() && marks_[entry][pixel];
                }))
                pixels.push_back(pixel);
        return pixels;
    }

private:
    static constexpr uint8_t has_written = 4;

    void log(const Access& access, Event event, uint32_t pass) {
        if ((trace_->cut_short |= trace_->events.size() == max_events)) return;
        const size_t buffer = machine().number_of(*access.region);
        if (buffer >= max_traced_allocations)
            throw Incomplete("Passes can be followed only in the first {} allocations.", max_traced_allocations);
        event.buffer = buffer;
        trace_->events.push_back(event);
        auto& steps = trace_->steps;
        const auto launch = static_cast<uint32_t>(machine().launch_index());
        const uint32_t group = machine().group_index();
        if (steps.empty() || steps.back().launch != launch || steps.back().group != group ||
            (steps.back().pass != pass && steps.back().pass != 0))
            steps.push_back({0, launch, group});
        steps.back().pass = pass;
        steps.back().end_event = trace_->events.size();
        Footprint& footprint = trace_->footprints.back()[group];
        footprint.last_step = steps.size() - 1;
        footprint.first_step = std::min(footprint.first_step, footprint.last_step);
    }

    void log_write(const Access& access, uint16_t pass, Timing timing) {
        const uint8_t* data = access.region->data();
        for (size_t done = 0; done < access.size; done += 4) {
            Event event{.offset = static_cast<uint32_t>(access.offset + done),
                        .pass = pass,
                        .size = static_cast<uint8_t>(std::min<size_t>(access.size - done, 4)),
                        .timing = timing};
            std::memcpy(&event.before, data + event.offset, event.size);
            std::memcpy(&event.after, access.value + done, event.size);
            log(access, event, pass);
        }
    }

    Trace* trace_;
    Region result_;
    std::vector<uint32_t> unwritten_;
    Bytes inputs_;  ///< For each work-item: the timing of its reads, and `has_written`.
    std::vector<std::vector<bool>> marks_;
};

}  // namespace

Trace trace(const Recording& recording, const Intention& intention, const ReplayOptions& options,
            const ProgramSupplier& programs) {
    if (recording.outputs.empty()) throw Incomplete("There is no output to put marks on.");
    Trace trace{intention.frames};
    std::optional<Tracer> tracer;
    trace.replay = replay(recording, options, programs, [&](Machine& machine, FindingLog& log) {
        machine.listen(tracer.emplace(machine, intention, trace));
        log.observe(*tracer);
    });
    for (const Finding& finding : trace.replay.findings) trace.finding_pixels.push_back(tracer->pixels_of(finding));
    return trace;
}

}  // namespace passlens
