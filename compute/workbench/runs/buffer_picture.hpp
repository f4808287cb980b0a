#pragma once

#include <memory>

#include <opencv2/core.hpp>

#include "programs/buffers.hpp"

namespace passlens {

/// `wanted`, made to suit a buffer of this many bytes: a pitch that holds a row, and the rows that hold every byte.
Layout fitted_shape(Layout wanted, size_t bytes);
/// How a buffer of this inferred layout is first shown. A list is wrapped into rows.
Layout first_shape(const Layout& inferred, size_t bytes);
/// `shape` with the fields in which `edited` differs. A row keeps its bytes under another type or number of channels,
/// and a pitch without padding stays so.
Layout corrected_shape(const Layout& shape, Layout edited, size_t bytes);
/// Whether its values tell more than its picture, as those of a mask do.
bool is_short_list(const Layout& shape);

/// A buffer at some moment, seen in a shape.
struct BufferPicture {
    BufferPicture() = default;
    BufferPicture(std::shared_ptr<const BufferState> bytes, const Layout& shape);

    /// Empty outside the buffer.
    std::vector<double> values_at(cv::Point pixel) const;
    /// "12 7 –", with a dash for a value that nothing wrote.
    std::string text_at(cv::Point pixel) const;
    /// "12 pixels never written"
    std::string caption() const;

    std::shared_ptr<const BufferState> state;
    Layout layout;
    cv::Mat pixels;     ///< The values unscaled; floats for the types that images lack.
    cv::Mat unwritten;  ///< 255 where a pixel has a byte that nothing wrote.
};

/// 255 where two pictures of one shape differ in any byte.
cv::Mat changed_pixels(const BufferPicture& one, const BufferPicture& other);

/// The values to show as black and as white, as shares of the pictures' full scale.
std::pair<double, double> display_range(const std::vector<cv::Mat>& pictures);

}  // namespace passlens
