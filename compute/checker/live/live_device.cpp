#include "live/live_device.hpp"

#include "machine/commands.hpp"

namespace passlens::live {

Device::Device() {
    // Regions point into it. Pages that are never used cost nothing.
    recording_.allocations.reserve(abi::max_regions);
    recording_.commands.resize(1);
    recording_.launches.resize(1);
    machine_.listen(watcher_);
}

void Device::run(const auto& action, Reply& /*reply*/) {
    recording_.commands[0].action = action;
    run_command(machine_, 0, {}, [&](const Launch& launch, Build build) -> const Program& {
        return compilers_.at(launch.program).program(launch.kernel, build);
    });
}

void Device::run(Load& load, Reply& reply) {
    const Compiler& compiler = compilers_.emplace_back(load.source, std::vector<std::string>());
    if (!compiler.inspection().compiled()) {
        const CompileError error(load.source, compiler.inspection());
        compilers_.pop_back();
        throw Incomplete("The replay cannot follow this kernel: for it, {}", error.what());
    }
    reply.variables = compiler.device_variables();
    recording_.programs.push_back(std::move(load.source));
}

void Device::run(Prepare& prepare, Reply& reply) {
    Compiler& compiler = compilers_.at(prepare.program);
    const std::vector<Signature>& kernels = compiler.inspection().kernels;
    const auto kernel = std::ranges::find(kernels, prepare.symbol, &Signature::symbol);
    if (kernel == kernels.end())
        throw Incomplete("The replay does not support the way that \"{}\" is declared.", prepare.symbol);
    reply.kernel = compiler.analyse(kernel->name);
    reply.shared_bytes = compiler.program(kernel->name, {}).demands.shared_bytes;
}

void Device::run(Allocate& allocate, Reply& /*reply*/) {
    recording_.allocations.resize(allocate.number, {.on_host = true});
    recording_.allocations.push_back(std::move(allocate.allocation));
    machine_.memory().grow();
}

void Device::run(Write& write, Reply& /*reply*/) {
    const Region to = machine_.memory().region_of(write.to.allocation);
    const auto [width, height] = write.region;
    for (size_t row = 0; row < height; ++row) to.memory->fill(write.to.offset_of(row), &write.rows[row * width], width);
}

void Device::run(ReadBack& read, Reply& reply) {
    const Region from = machine_.memory().region_of(read.from.allocation);
    for (size_t row = 0; row < read.region[1]; ++row) {
        const uint8_t* first = from.data() + read.from.offset_of(row);
        reply.rows.insert(reply.rows.end(), first, first + read.region[0]);
    }
}

void Device::run(Fetch& fetch, Reply& reply) {
    const Region from = machine_.memory().region_of(fetch.allocation);
    reply.rows.assign(from.data() + fetch.first, from.data() + fetch.first + fetch.bytes);
    reply.written.assign(from.written() + fetch.first, from.written() + fetch.first + fetch.bytes);
}

void Device::run(Start& start, Reply& reply) {
    recording_.launches[0] = std::move(start.launch);
    watcher_.watch(start.watched, reply);
    run(Enqueue(), reply);
    reply.printed = std::exchange(machine_.printer(), {}).printed();
}

Reply Device::answer(Request request) {
    Reply reply;
    try {
        std::visit([&](auto& asked) { run(asked, reply); }, request);
    } catch (const std::exception& error) {
        reply.failure = message_of(error);
    }
    return reply;
}

}  // namespace passlens::live
