#include "compare/verdict.hpp"

#include "base/text.hpp"

namespace passlens {
namespace {

/// A percentage only where it cannot be mistaken for none or all.
std::string share_of(int64_t pixels, int64_t total) {
    const double percent = 100.0 * static_cast<double>(pixels) / static_cast<double>(total);
    if (percent < 0.1 || percent > 99.9)
        return fmt::format("{} of {}", fmt::group_digits(pixels), counted(total, "pixel"));
    return fmt::format("{:.1f}% of pixels", percent);
}

}  // namespace

std::string Verdict::sentence() const {
    const std::string share = share_of(difference.pixels, total_pixels);
    const std::string_view caveat =
        arithmetic_unchecked ? "; the reference is its own lockstep replay, so the arithmetic was not checked" : "";
    const std::string why = reason.empty() ? "" : fmt::format(" {}", trimmed(reason));
    if (agreement == Agreement::equal) return fmt::format("Equal: every pixel matches the reference{}.", caveat);
    if (agreement == Agreement::rounding)
        return fmt::format("Rounding: {} off by at most {:.3g}, which float arithmetic explains{}.{}", share,
                           difference.max_error, caveat, why);
    if (agreement == Agreement::incomplete)
        return fmt::format("Cannot be judged: {} off by up to {:.3g}{}.{}", share, difference.max_error, caveat, why);
    const std::string since = first_differing_pass   ? fmt::format(", first in pass {}", *first_differing_pass)
                              : first_pass_cut_short ? " (the search for the first pass that differs was cut short)"
                                                     : "";
    const std::string where =
        along_groups ? fmt::format(", along the edges of {}x{} work-groups", along_groups->width, along_groups->height)
                     : "";
    return fmt::format("Differs: {}, by up to {:.5g}{}{}{}.{}", share, difference.max_error, since, where, caveat, why);
}

}  // namespace passlens
