#include "filter/scanned_picture.hpp"

#include "filter/spread.hpp"

namespace passlens {

std::optional<double> ScannedPicture::tame_peak() const {
    std::call_once(facts_->peak_found, [&] { facts_->peak = passlens::tame_peak(pixels_); });
    return facts_->peak;
}

bool ScannedPicture::has_transparency() const {
    std::call_once(facts_->transparency_found, [&] { facts_->has_transparency = passlens::has_transparency(pixels_); });
    return facts_->has_transparency;
}

Chain ScannedPicture::chain(const std::vector<Stage>& stages, Strategy strategy) const {
    return Chain(stages, can_weigh(strategy) && has_transparency());
}

bool ScannedPicture::is_tame_in(const Chain& chain, const Chain::Span& span) const {
    return stays_tame(tame_peak(), pixels_.depth(), chain, span.last);
}

double ScannedPicture::peak_in(const Chain& chain, const Chain::Span& span) const {
    return peak_until(tame_peak().value_or(INFINITY), chain, span.last - 1);
}

}  // namespace passlens
