#pragma once

#include <gmock/gmock.h>

#include "device/device.hpp"
#include "filter/chain.hpp"
#include "system/file_io.hpp"

namespace passlens {

using testing::HasSubstr;
using testing::Not;

/// A folder that is gone when the test is.
class Scratch {
public:
    Scratch();
    ~Scratch();

    std::string operator/(const fs::path& name) const { return (folder_ / name).string(); }
    /// Returns the file's path.
    std::string write(const fs::path& name, std::string_view bytes) const;
    std::vector<std::string> names() const;

private:
    fs::path folder_;
};

/// The CPU device, so that tests run alike with a GPU and without.
const std::shared_ptr<Device>& test_device();

Stage stage_from(std::string_view mask, int passes = 1, Border border = Border::replicate);
cv::Mat noise(int width, int height, int type, uint64_t seed = 1);

/// The message of the InputError that `work` throws, or "accepted".
std::string refusal(const std::function<void()>& work);

testing::AssertionResult same_pixels(const cv::Mat& got, const cv::Mat& wanted, double tolerance = 0);

}  // namespace passlens
