#include "replay/intention.hpp"

#include "machine/commands.hpp"

namespace passlens {
namespace {

constexpr size_t max_runs = size_t{1} << 27;

class IntentionRecorder : public Listener {
public:
    IntentionRecorder(const Machine& machine, const FrameRecorder& frames, Intention& intention)
        : machine_(&machine), frames_(&frames), intention_(&intention) {}

    bool wants_reads(const Region& region) const override { return region.may_race; }

    bool follows_accesses() const override { return true; }

    void on_launch() override {
        const size_t items = size_t{machine_->grid().group_count()} * machine_->grid().group_items();
        intention_->reads.begin_launch(items);
        intention_->writes.begin_launch(items);
    }

    void on_group(uint32_t group, bool starts) override {
        if (!starts) versions_.forget_group(group);
    }

    void on_access(const Access& access) override {
        if (!access.is_write && !access.region->may_race) return;
        const uint16_t present = versions_.at(*machine_, access).number;
        if (!access.is_write) return intention_->reads.append(item_number(*machine_), present);
        if (!is_picture(*access.region)) return versions_.set(*machine_, access, {static_cast<uint16_t>(present + 1)});
        const int pass = frames_->pass_under_way(*access.region);
        if (pass == 0 || pass > UINT16_MAX)
            throw Incomplete("The kernel has too many passes to follow at this size. Use fewer, or a smaller image.");
        versions_.set(*machine_, access, {static_cast<uint16_t>(pass)});
        intention_->writes.append(item_number(*machine_), pass);

        const Layout& layout = access.region->allocation->layout;
        intention_->writers.resize(std::max<size_t>(intention_->writers.size(), pass));
        std::vector<uint32_t>& writers = intention_->writers[pass - 1];
        writers.resize(layout.width * layout.height, UINT32_MAX);
        for (size_t offset = access.offset; offset < access.offset + access.size; offset += layout.pixel_bytes())
            if (const auto pixel = layout.pixel_at(offset))
                writers[(*pixel)[1] * layout.width + (*pixel)[0]] = machine_->group_index();
    }

private:
    const Machine* machine_;
    const FrameRecorder* frames_;
    Intention* intention_;
    Versions versions_;
};

}  // namespace

void ItemStreams::begin_launch(size_t items) {
    if ((first_runs_.size() + 1) * items > max_runs)
        throw Incomplete("The kernel has too many work-items to follow. Use a smaller image or fewer passes.");
    first_runs_.emplace_back(items);
    last_runs_.assign(items, 0);
}

void ItemStreams::append(size_t item, uint16_t value) {
    uint32_t& last = last_runs_[item];
    if (last != 0 && runs_[last].value == value && runs_[last].count < UINT16_MAX) {
        ++runs_[last].count;
        return;
    }
    if (runs_.size() == max_runs)
        throw Incomplete("The kernel makes too many doubtful reads to follow. Use a smaller image.");
    (last == 0 ? first_runs_.back()[item] : runs_[last].next) = runs_.size();
    last = runs_.size();
    runs_.push_back({0, value, 1});
}

ItemStreams::Reader::Reader(const ItemStreams& streams, size_t launch) : streams_(&streams) {
    for (const uint32_t first : streams.first_runs_.at(launch)) cursors_.emplace_back(first, 0);
}

uint16_t ItemStreams::Reader::next(size_t item, uint16_t otherwise) {
    auto& [index, used] = cursors_[item];
    if (index == 0) return otherwise;
    const Run& run = streams_->runs_[index];
    if (++used == run.count) cursors_[item] = {run.next, 0};
    return run.value;
}

Versions::Version& Versions::at(const Machine& machine, const Access& access) {
    const Memory* memory = access.region->memory;
    if (memory != last_memory_) {
        last_ =
            access.region->space == Space::local ? &local_[machine.group_index()][access.region_id] : &shared_[memory];
        last_->resize(memory->data.size());
        last_memory_ = memory;
    }
    return (*last_)[access.in_memory()];
}

void Versions::set(const Machine& machine, const Access& access, Version version) {
    std::fill_n(&at(machine, access), access.size, version);
}

void Versions::forget_group(uint32_t group) {
    local_.erase(group);
    last_memory_ = nullptr;
}

Intention::Intention(const Recording& recording, double time_limit, const ProgramSupplier& programs) {
    Machine machine(recording);
    Output output;
    FrameRecorder frame_recorder(machine, true, output);
    IntentionRecorder recorder(machine, frame_recorder, *this);
    machine.listen(frame_recorder);
    machine.listen(recorder);
    run_commands(machine, {Schedule::lockstep}, time_limit, programs);
    if (output.frames_cut_short) throw Incomplete("The kernel's passes take over 1 GB. Use fewer, or a smaller image.");
    frames = std::move(output.frames);
}

}  // namespace passlens
