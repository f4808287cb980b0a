// The machine's regions, as launches, groups and work-items come and go.
#include <cstring>

#include "replay/machine.hpp"

namespace passlens {

abi::Registers abi::registers;
using abi::registers;

Machine::Machine(const Job& job, MachineOptions options)
    : job_(&job), options_(std::move(options)), buffers_(job.buffers.size()), regions_(abi::max_regions) {
    present = this;
    poison_line_.fill(options_.poison);
    for (size_t index = 0; const Buffer& buffer : job.buffers) {
        Memory& memory = buffers_[index];
        const Region& region = regions_[abi::first_buffer + index++] = {buffer.name, Space::global,
                                                                        buffer.layout.bytes(), &buffer, &memory};
        memory.reset(region.bytes, poison_of(region));
        for (size_t row = 0; buffer.upload && row < buffer.upload->region[1]; ++row)
            memory.fill(buffer.upload->device_offset(row), &buffer.host[buffer.upload->host_offset(row)],
                        buffer.upload->region[0]);
    }
}

Machine::~Machine() {
    present = nullptr;
}

void Machine::add_local(uint32_t id, std::string name, size_t bytes) {
    regions_[id] = {std::move(name), Space::local, bytes};
    local_ids_.push_back(id);
}

void Machine::mark_writable(uint64_t address) {
    regions_[abi::region_of(address)].may_race = true;
}

void Machine::bind_variables(const Slots& slots) {
    for (uint32_t id = abi::first_variable; const Variable& variable : program_->variables) {
        const uint32_t own = id++;
        Region& region = regions_[own] = {variable.name, variable.space, variable.bytes};
        if (!variable.is_used) continue;
        if (variable.space == Space::private_memory) {
            region.private_offset = variable.private_offset;
        } else if (variable.space == Space::local) {
            if (variable.bytes > 0)
                add_local(own, variable.name, variable.bytes);
            else
                regions_[abi::dynamic_shared].name = variable.name;
        } else {
            const auto bound = std::ranges::find(job_->buffers, variable.name, &Buffer::name);
            const Region* buffer = bound != job_->buffers.end() && job_->source.is_cuda()
                                       ? &regions_[abi::first_buffer + slots[bound - job_->buffers.begin()]]
                                       : nullptr;
            // A constant array keeps its declared size, as cudaMemcpyToSymbol would leave it.
            if (buffer && (variable.space == Space::global || buffer->bytes >= variable.bytes)) {
                region = *buffer;
                region.space = variable.space;
                if (variable.space == Space::constant) region.bytes = variable.bytes;
            } else {
                const auto [kept, is_new] = variables_.try_emplace(own);
                region.memory = &kept->second;
                if (is_new) region.memory->reset(variable.bytes, 0);
                if (is_new && variable.initial) region.memory->fill(0, variable.initial, variable.bytes);
                if (buffer) region.memory->fill(0, buffer->memory->data.data(), buffer->bytes);
            }
            shared_ids_.push_back(own);
            if (program_->writes.include(own)) mark_writable(abi::address_of(own));
        }
        registers.windows[own].poison = poison_of(region) == 0 ? zero_line_.data() : poison_line_.data();
    }
}

void Machine::bind_arguments(const Launch& launch, const Slots& slots) {
    const auto address_in = [&](int slot) { return slot < 0 ? 0 : abi::address_of(abi::first_buffer + slots[slot]); };
    for (uint32_t index = 0; index < launch.arguments.size(); ++index) {
        const Argument& argument = launch.arguments[index];
        const uint32_t id = abi::first_argument + index;
        uint64_t word = argument.kind == ParameterKind::sampler ? argument.sampler.bits : address_in(argument.slot);
        Bytes value = argument.value;
        for (const PointerField& pointer : argument.pointers) {
            const uint64_t address = address_in(pointer.slot);
            std::memcpy(&value[pointer.offset], &address, sizeof address);
        }
        if (argument.slot >= 0) {
            if (argument.in_constant_memory) regions_[abi::region_of(word)].space = Space::constant;
            if (program_->writes.include(id)) mark_writable(word);
        } else if (argument.kind == ParameterKind::local) {
            add_local(id, program_->parameter_names[index], argument.local_bytes);
            word = abi::address_of(id);
        } else if (program_->by_address[index]) {
            Memory& memory = arguments_.emplace_back();
            memory.reset(value.size(), 0);
            memory.fill(0, value.data(), value.size());
            regions_[id] = {program_->parameter_names[index], Space::constant, value.size(), nullptr, &memory};
            shared_ids_.push_back(id);
            word = abi::address_of(id);
            value.clear();
        }
        if (value.empty())
            std::memcpy(registers.arguments[index], &word, sizeof word);
        else
            std::memcpy(registers.arguments[index], value.data(), std::min(value.size(), abi::max_value_bytes));
    }
}

void Machine::begin_launch(const Launch& launch, const Slots& slots, const Program& program) {
    const size_t stale_regions =
        abi::first_variable + (program_ ? program_->variables.size() : abi::max_regions - abi::first_variable);
    for (uint32_t id = 0; id < stale_regions; ++id) {
        registers.windows[id] = {.start = abi::address_of(id)};
        if (id >= abi::first_argument) regions_[id] = {};
    }
    program_ = &program;
    ++launch_index_;
    grid_ = Grid::of(launch);
    clock_.begin_launch(grid_);
    log_.begin_launch(launch.kernel);
    group_ = nullptr;
    arguments_.clear();
    local_ids_.clear();
    shared_ids_.clear();
    for (uint32_t id = abi::first_buffer; id < abi::first_buffer + buffers_.size(); ++id) {
        regions_[id].space = Space::global;
        regions_[id].may_race = program.writes.anything;
        shared_ids_.push_back(id);
    }
    add_local(abi::dynamic_shared, "dynamic shared memory", launch.shared_bytes);
    bind_variables(slots);
    bind_arguments(launch, slots);
    // One memory may stand behind two regions, as a texture reference and a pointer.
    for (const uint32_t id : shared_ids_)
        for (const uint32_t other : shared_ids_)
            if (regions_[id].memory == regions_[other].memory) regions_[id].may_race |= regions_[other].may_race;

    local_positions_.clear();
    for (uint32_t item = 0; item < grid_.group_items(); ++item) local_positions_.push_back(grid_.actor(0, item).item);
    std::memset(registers.queries, 0, sizeof registers.queries);
    registers.queries[abi::work_dim][0] = grid_.dimensions;
    for (size_t axis = 0; axis < 4; ++axis) {
        registers.queries[abi::local_size][axis] = axis < 3 ? grid_.group[axis] : 1;
        registers.queries[abi::group_count][axis] = axis < 3 ? grid_.groups[axis] : 1;
    }
    for (Listener* listener : listeners_) listener->on_launch();
}

void Machine::end_launch() {
    for (Listener* listener : listeners_) listener->on_launch_end();
}

uint64_t Machine::locals_in(const Writes& writes) const {
    uint64_t locals = 0;
    for (size_t index = 0; index < local_ids_.size(); ++index)
        if (writes.include(local_ids_[index])) locals |= uint64_t{1} << index % 64;
    return locals;
}

void Machine::begin_group(GroupMemory& group, uint32_t index) {
    group.index = index;
    group.global_phase = group.local_phase = clock_.begin_phase(index);
    group.written_locals = locals_in(program_->until_first_local_fence);
    group.locals.resize(local_ids_.size());
    for (size_t local = 0; local < local_ids_.size(); ++local) {
        const Region& region = regions_[local_ids_[local]];
        group.locals[local].reset(region.bytes, poison_of(region));
    }
    group.privates.resize(2 * program_->private_bytes * grid_.group_items());
    for (Listener* listener : listeners_) listener->on_group(index, true);
}

void Machine::end_group(const GroupMemory& group) {
    for (Listener* listener : listeners_) listener->on_group(group.index, false);
}

/// Memory that nothing can race on, and that is all written, needs only the bounds check that kernels make themselves.
void Machine::open_window(uint32_t id) {
    const Region& region = regions_[id];
    const bool open =
        (!options_.find_faults || (!region.may_race && region.memory->unwritten == 0)) &&
        std::ranges::none_of(listeners_, [&](const Listener* listener) { return listener->wants_reads(region); });
    registers.windows[id].open_bytes = open ? region.bytes : 0;
    registers.windows[id].data = region.memory->data.data();
}

void Machine::enter_group(GroupMemory& group) {
    group_ = &group;
    moments_ = {{{group.index, group.global_phase}, {group.index, group.local_phase}}};
    const auto position = grid_.actor(group.index, 0).group;
    for (size_t axis = 0; axis < 3; ++axis) {
        registers.queries[abi::group_id][axis] = position[axis];
        group_origin_[axis] = uint64_t{position[axis]} * grid_.group[axis];
    }
    for (size_t index = 0; index < local_ids_.size(); ++index) {
        Region& region = regions_[local_ids_[index]];
        region.memory = &group.locals[index];
        region.may_race = (group.written_locals >> index % 64 & 1) != 0;
        open_window(local_ids_[index]);
    }
    for (const uint32_t id : shared_ids_) open_window(id);
}

void Machine::enter_item(uint32_t item) {
    item_ = item;
    for (Clock::Moment& moment : moments_) moment.stamp = moment.phase + item;
    for (size_t axis = 0; axis < 3; ++axis) {
        registers.queries[abi::local_id][axis] = local_positions_[item][axis];
        registers.queries[abi::global_id][axis] = group_origin_[axis] + local_positions_[item][axis];
    }
    item_privates_ = group_->privates.data() + 2 * program_->private_bytes * item;
}

void Machine::fence(uint32_t fences, uint64_t written_locals) {
    if ((fences & (abi::local_fence | abi::global_fence)) == 0) return;
    const uint32_t phase = clock_.begin_phase(group_->index);
    if (fences & abi::global_fence) group_->global_phase = phase;
    if (fences & abi::local_fence) {
        group_->local_phase = phase;
        group_->written_locals = written_locals;
    }
    enter_group(*group_);
}

}  // namespace passlens
