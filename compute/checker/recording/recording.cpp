#include "recording/recording.hpp"

#include <algorithm>
#include <set>

#include "recording/opencl_options.hpp"

namespace passlens {
namespace {

class Validator {
public:
    explicit Validator(const Recording& recording) : recording_(&recording) {}

    void operator()(const Allocation& allocation) const {
        const Layout& layout = allocation.layout;
        require(layout.row_bytes() > 0 && layout.height > 0 && layout.pitch >= layout.row_bytes(),
                "an empty allocation");
        require(allocation.contents.empty() || allocation.contents.size() == layout.bytes(),
                "contents of another size");
        require(allocation.layers > 0 && layout.height % allocation.layers == 0, "an image with a part of a layer");
        if (!allocation.part_of) return;
        const Allocation& whole = on_device(allocation.part_of->allocation);
        require(&whole < &allocation && !whole.part_of && !whole.image && !allocation.image && !allocation.on_host &&
                    allocation.contents.empty(),
                "a sub-buffer that is no plain part of an earlier buffer");
        require(fits(allocation.part_of->offset, layout.bytes(), whole), "a sub-buffer that leaves its buffer");
    }

    void operator()(const Launch& launch) const {
        require(names(launch.program, recording_->programs), "a launch of no program");
        const size_t axes = launch.global.size();
        require(axes >= 1 && axes <= 3 && (launch.local.empty() || launch.local.size() == axes) &&
                    (launch.offset.empty() || launch.offset.size() == axes) &&
                    std::ranges::count(launch.global, 0) + std::ranges::count(launch.local, 0) == 0,
                "a range that is empty, or whose parts have different dimensions");
        double items = 1;
        double group_items = 1;
        for (size_t axis = 0; axis < axes; ++axis) {
            const size_t side = launch.replay_group()[axis];
            require(launch.global[axis] % side == 0 || allows_uneven_groups(recording_->programs[launch.program]),
                    "a range that is no multiple of its groups");
            items *= static_cast<double>(launch.global[axis]);
            group_items *= static_cast<double>(side);
        }
        require(items <= max_work_items && group_items <= max_group_items && launch.arguments.size() <= max_parameters,
                "a launch over the limits");
        Launch::for_allocations(launch, [&](int allocation) { on_device(allocation); });
        for (const Argument& argument : launch.arguments)
            for (const PointerField& pointer : argument.pointers)
                require(pointer.offset < argument.value.size() &&
                            argument.value.size() - pointer.offset >= sizeof(uint64_t),
                        "a pointer outside its value");
    }

    void operator()(const Copy& copy) const {
        require(copy.region[0] > 0 && copy.region[1] > 0, "an empty copy");
        for (const Copy::End& end : {copy.from, copy.to}) {
            // In doubles, which cannot wrap around.
            const double last_row = static_cast<double>(end.origin[1]) + static_cast<double>(copy.region[1] - 1);
            const double reach = last_row * static_cast<double>(end.pitch) + static_cast<double>(end.origin[0]) +
                                 static_cast<double>(copy.region[0]);
            require(end.pitch >= copy.region[0] && reach <= static_cast<double>(at(end.allocation).layout.bytes()),
                    "a copy that leaves its allocation");
        }
    }

    void operator()(const ReadBack& read) const {
        on_device(read.from.allocation);
        (*this)(Copy{read.from, read.from, read.region});
        require(read.seen < 0 || at(read.seen).contents.size() == read.region[0] * read.region[1],
                "a read of another size than the device gave");
    }

    void operator()(const NativeLaunch& launch) const {
        for (const Copy& result : launch.results) {
            on_device(result.to.allocation);
            (*this)(result);
        }
    }

    void operator()(const Marker& /*marker*/) const {}
    void operator()(const Mishap& mishap) const {
        require(mishap.other_command < 0 || names(mishap.other_command, recording_->commands), "an unknown command");
    }

    void operator()(const Pattern& fill) const {
        const Allocation& buffer = on_device(fill.allocation);
        require(!buffer.image && !fill.value.empty() && fill.bytes % fill.value.size() == 0 &&
                    fits(fill.offset, fill.bytes, buffer),
                "a fill that does not fit its buffer");
    }

    void operator()(const Enqueue& start) const {
        require(names(start.launch, recording_->launches), "an unknown launch");
    }
    void operator()(const Free& free) const { on_device(free.allocation); }

    static void require(bool holds, std::string_view otherwise) {
        if (!holds) throw InputError("The recording has {}.", otherwise);
    }

    const Allocation& at(int allocation) const {
        require(names(allocation, recording_->allocations), "an unknown allocation");
        return recording_->allocations[allocation];
    }

private:
    static bool names(int index, const auto& list) { return index >= 0 && index < std::ssize(list); }
    static bool fits(size_t offset, size_t bytes, const Allocation& whole) {
        return offset <= whole.layout.bytes() && bytes <= whole.layout.bytes() - offset;
    }

    const Allocation& on_device(int allocation) const {
        require(!at(allocation).on_host, "the host's memory where the device's is needed");
        return at(allocation);
    }

    const Recording* recording_;
};

}  // namespace

int64_t Recording::launch_count() const {
    return std::ranges::count_if(commands, [](const HostCommand& command) {
        return std::holds_alternative<Enqueue>(command.action) || std::holds_alternative<NativeLaunch>(command.action);
    });
}

std::vector<std::string> Recording::kernels_of(int program) const {
    std::set<std::string> names;
    for (const Launch& launch : launches)
        if (launch.program == program) names.insert(launch.kernel);
    return {names.begin(), names.end()};
}

void validate(const Recording& recording) {
    const Validator check(recording);
    Validator::require(recording.allocations.size() <= max_allocations, "over a million allocations");
    std::ranges::for_each(recording.allocations, check);
    std::ranges::for_each(recording.launches, check);
    for (int index = 0; const HostCommand& command : recording.commands) {
        std::visit(check, command.action);
        for (const int earlier : command.after)
            Validator::require(earlier >= 0 && earlier < index, "a command that waits for no earlier one");
        ++index;
    }
    for (const int output : recording.outputs)
        Validator::require(check.at(output).on_host, "an output that is not the host's");
}

}  // namespace passlens
