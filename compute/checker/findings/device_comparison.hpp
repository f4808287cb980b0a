#pragma once

#include "base/names.hpp"

namespace passlens {

/// From the best to the worst.
enum class Likeness : uint8_t {
    not_compared,
    same,
    rounding,
    explainable,  ///< The same values in another order after atomics; or leeway that never reaches the program.
    different
};

template <>
struct Names<Likeness> {
    static constexpr std::string_view what = "agreement";
    static constexpr std::string_view words[] = {"not-compared", "same", "rounding", "explainable", "different"};
};

/// What a real device computed, beside the replay. The rest tells of the first difference of the worst kind.
struct DeviceComparison {
    Likeness agreement = Likeness::not_compared;
    uint64_t compared_bytes = 0;
    int launch = -1;            ///< The last that could write the buffer, counted from 0. Below 0 if there was none.
    int launches_in_doubt = 0;  ///< Earlier ones whose results were not compared, and at which they may have parted.
    std::string kernel, buffer;
    uint64_t differing_bytes = 0, first_byte = 0;
    std::string device_value, replay_value;

    /// Empty if nothing was compared.
    std::string sentence() const;
    void serialize(auto& archive) {
        archive(agreement, compared_bytes, launch, launches_in_doubt, kernel, buffer, differing_bytes, first_byte,
                device_value, replay_value);
    }
};

}  // namespace passlens
