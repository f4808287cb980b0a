#include "device/band_buffers.hpp"

#include "filter/bands.hpp"

namespace passlens {

BandBuffers::BandBuffers(const Device& device, cl::CommandQueue queue, Shape frame)
    : device_(&device), queue_(std::move(queue)), frame_(frame), band_(frame) {
    const DeviceLimits& limits = device.info().limits;
    band_.height = static_cast<int>(std::clamp<size_t>(
        std::min(limits.buffer_bytes, limits.memory_bytes / 4) / frame.row_bytes(), 1, frame.height));
}

void BandBuffers::refuse() const {
    throw InputError("The {} image does not fit {}, even in bands of rows. Choose another device or strategy.",
                     frame_.text(), device_->info().name);
}

void BandBuffers::run(StageRunner& runner, const Pass& pass, const cv::Mat& from, cv::Mat to, int passes_before,
                      const Control& control) {
    const std::vector<Band> bands = bands_of_height(frame_.height, pass, band_.height);
    if (bands.empty()) refuse();
    for (cl::Buffer& buffer : buffers_)
        if (!buffer()) buffer = device_->new_buffer("A band of the image", band_.bytes());
    const size_t row = band_.row_bytes();
    for (const Band& band : bands) {
        for (const Band::Piece& piece : band.pieces(frame_.height))
            queue_.enqueueWriteBuffer(buffers_[0], CL_TRUE, piece.top * row, piece.rows.size() * row,
                                      from.ptr(piece.rows.start));
        runner.run(buffers_[0], buffers_[1], buffers_[1], 1, 0, control.silent());
        queue_.enqueueReadBuffer(buffers_[1], CL_TRUE, band.own_rows().start * row, band.rows.size() * row,
                                 to.ptr(band.rows.start));
        control.reached(passes_before + 1.0 * band.rows.end / frame_.height);
        control.check();
    }
}

}  // namespace passlens
