#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace passlens {

/// Checks a property of a seed. The seeds are the same every time, unless RC_PARAMS="seed=N" asks for others.
inline void for_seeds(int count, const std::function<void(uint64_t seed)>& property) {
    rc::detail::TestParams parameters;
    parameters.seed = std::getenv("RC_PARAMS") ? rc::detail::configuration().testParams.seed : 1;
    parameters.maxSuccess = count;
    const auto seeds = rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<uint32_t>()));
    const auto result = rc::detail::checkTestable([&] { property(*seeds); }, rc::detail::TestMetadata(), parameters);
    if (result.is<rc::detail::SuccessResult>()) return;
    std::ostringstream report;
    printResultMessage(result, report);
    ADD_FAILURE() << report.str();
}

}  // namespace passlens
