#pragma once

#include "images/image_reader.hpp"
#include "images/image_writer.hpp"
#include "support/fixtures.hpp"
#include "support/oracle.hpp"
#include "support/program.hpp"

namespace passlens {

/// A folder with an image in it, and a name for a result.
class CommandFixture : public testing::Test {
protected:
    explicit CommandFixture(cv::Mat pixels = noise(70, 50, CV_8UC3)) : image(std::move(pixels)) {
        write_image(input, {image});
    }

    Scratch scratch;
    cv::Mat image;
    std::string input = scratch / "in.png";
    std::string output = scratch / "out.png";
};

}  // namespace passlens
