#include <opencv2/core.hpp>

namespace {

/// ThreadSanitizer cannot see how oneTBB hands work to its threads, and would take every parallel loop for a race.
[[maybe_unused]] const bool serial = (cv::setNumThreads(0), true);

}  // namespace
