#include "replay/other_orders.hpp"

#include "machine/commands.hpp"
#include "tools/races.hpp"

namespace passlens {

void add_races_of_other_orders(FindingLog& log, const Recording& recording, const ReplayOptions& options,
                               const ProgramSupplier& programs, const Stopwatch& clock) {
    for (const Schedule schedule : {Schedule::serial, Schedule::reverse}) {
        const bool has_race = std::ranges::any_of(
            log.merged(recording.waived_lines), [](const Finding& found) { return found.across && found.is_fault(); });
        if (has_race || schedule == options.order.schedule) continue;
        FindingLog other;
        Machine machine(recording);
        RaceDetector races(machine, other);
        machine.listen(races);
        run_commands(machine, {schedule}, options.time_limit - clock.seconds(), programs);
        for (Finding& race : other.merged(recording.waived_lines)) {
            race.text = name_of(schedule);
            if (race.is_fault()) log.add(std::move(race));
        }
    }
}

}  // namespace passlens
