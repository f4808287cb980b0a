#include "replay/replay.hpp"

#include "base/control.hpp"
#include "base/latest_job.hpp"
#include "replay/frame_recorder.hpp"
#include "replay/result.hpp"
#include "replay/scheduler.hpp"

namespace passlens {
namespace {

/// As floats these are huge and of both signs, and as bytes dark and bright, so that no min or max hides both.
constexpr uint8_t poisons[] = {0x5a, 0xda};
constexpr size_t max_regions_tried_alone = 6;

/// Sets the flag that kernels look at in every loop, once the time is up.
std::jthread start_timer(double seconds) {
    abi::registers.expired = 0;
    return std::jthread([seconds](const std::stop_token& stop) {
        if (sleep_unless_stopped(stop, std::chrono::duration<double>(std::min(seconds, 1e9))))
            abi::registers.expired = 1;
    });
}

struct Baseline {
    const Job& job;
    const ReplayOptions& options;
    const ProgramSupplier& programs;
    const HostResult& result;
    double seconds;
    const Stopwatch& clock;

    /// Replays with other values in the unwritten memory of these regions.
    bool depends_on(const std::set<std::string>& regions) const {
        return std::ranges::any_of(poisons, [&](uint8_t poison) {
            const double patience = 4 * seconds + 1;
            const double time_left = options.time_limit - clock.seconds();
            try {
                Machine machine(job, {.find_faults = false, .poisoned = regions, .poison = poison});
                return !result.agrees_with(
                    {machine, run_job(machine, options.order, std::min(patience, time_left), programs)});
            } catch (const Cancelled&) {
                if (time_left < patience) throw;
                return true;  // The unwritten value is a loop's bound.
            }
        });
    }
};

void excuse_harmless_reads(FindingLog& log, const Baseline& baseline) {
    std::set<std::string> regions;
    for (const FindingLog::Entry& entry : log.entries())
        if (entry.finding.kind == FindingKind::unwritten_read) regions.insert(entry.finding.buffer);
    std::set<std::string> harmful;
    if (!regions.empty() && baseline.depends_on(regions)) {
        if (regions.size() > 1 && regions.size() <= max_regions_tried_alone)
            std::ranges::copy_if(regions, std::inserter(harmful, harmful.end()),
                                 [&](const std::string& name) { return baseline.depends_on({name}); });
        if (harmful.empty()) harmful = regions;
    }
    for (FindingLog::Entry& entry : log.entries())
        if (entry.finding.kind == FindingKind::unwritten_read && !harmful.contains(entry.finding.buffer))
            entry.finding.excuse = Excuse::no_effect;
}

}  // namespace

int run_job(Machine& machine, const Order& order, double time_limit, const ProgramSupplier& programs) {
    const std::jthread timer = start_timer(time_limit);
    const Slots slots = machine.job().for_each_launch([&](const Launch& launch, const Slots& now) {
        machine.begin_launch(launch, now, programs(launch.kernel, needs_pauses(order.schedule)));
        run_launch(machine, order);
        machine.end_launch();
    });
    return slots[machine.job().result_slot];
}

Replay replay(const Job& job, const ReplayOptions& options, const ProgramSupplier& programs,
              const std::function<void(Machine&)>& add_listeners) {
    const Stopwatch clock;
    Replay replay;
    FindingLog log;
    std::optional<Machine> machine(std::in_place, job, MachineOptions{.find_faults = options.find_faults});
    if (add_listeners) add_listeners(*machine);
    const auto retire_machine = [&] {
        if (!machine) return;
        log = std::move(machine->log());
        replay.output.printed = std::move(machine->printed());
        machine.reset();
    };
    try {
        for (const Launch& launch : job.launches) programs(launch.kernel, needs_pauses(options.order.schedule));
        FrameRecorder recorder(*machine, options.order.schedule == Schedule::lockstep, replay.output);
        if (options.keep_frames) machine->listen(recorder);
        const Stopwatch running;
        const HostResult result(*machine,
                                run_job(*machine, options.order, options.time_limit - clock.seconds(), programs));
        replay.output.seconds = running.seconds();
        replay.output.result = result.pixels;
        retire_machine();
        if (options.find_faults) {
            if (const auto unwritten = result.unwritten_output(job, replay.unwritten_pixels)) log.add(*unwritten);
            excuse_harmless_reads(log, {job, options, programs, result, replay.output.seconds, clock});
        }
    } catch (const Cancelled&) {
        replay.ran_out_of_time = true;
        replay.unfinished =
            "The replay did not finish in time. Look for a loop that never ends, or allow more with --timeout.";
    } catch (const Incomplete& error) {
        replay.unfinished = error.what();
    }
    retire_machine();
    replay.findings = log.merged(job.waived_lines);
    return replay;
}

}  // namespace passlens
