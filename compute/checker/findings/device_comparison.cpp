#include "findings/device_comparison.hpp"

#include "base/text.hpp"

namespace passlens {

std::string DeviceComparison::sentence() const {
    if (agreement == Likeness::not_compared) return {};
    if (agreement == Likeness::same)
        return fmt::format("The device and the replay agree on the {} that could be compared.",
                           counted(compared_bytes, "byte"));
    const std::string when =
        launch < 0 ? "before any launch writes it"
                   : fmt::format("at launch {} ({}){}", launch + 1, kernel,
                                 launches_in_doubt > 0 ? fmt::format(" or the {} before it", launches_in_doubt) : "");
    return fmt::format(
        "The device and the replay {} {}, in {} of \"{}\". At byte {} the device has {} and the replay {}.{}",
        agreement == Likeness::rounding ? "differ only by rounding, first" : "part", when,
        counted(differing_bytes, "byte"), buffer, first_byte, device_value, replay_value,
        agreement == Likeness::explainable ? " Rounding or the order of atomics may explain it, and what the program "
                                             "reads back differs in nothing else."
                                           : "");
}

}  // namespace passlens
