#include "ffmpeg/colours.hpp"

#include <set>
#include <utility>

namespace passlens {
namespace {

/// By channels, at 8 and at 16 bits.
constexpr AVPixelFormat image_formats[][2] = {{AV_PIX_FMT_GRAY8, AV_PIX_FMT_GRAY16},
                                              {AV_PIX_FMT_YA8, AV_PIX_FMT_YA16},
                                              {AV_PIX_FMT_RGB24, AV_PIX_FMT_RGB48},
                                              {AV_PIX_FMT_RGBA, AV_PIX_FMT_RGBA64}};

const AVPixFmtDescriptor& description_of(int pixel_format) {
    return *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(pixel_format));
}

/// swscale reads and writes past the end of a row, so it gets FFmpeg's padded buffers.
AvFrame frame_for(cv::Size size, int type) {
    AvFrame frame(av_frame_alloc());
    frame->format = image_formats[CV_MAT_CN(type) - 1][CV_MAT_DEPTH(type) == CV_16U];
    frame->width = size.width;
    frame->height = size.height;
    checked(av_frame_get_buffer(frame.get(), 0), "Cannot make room for a frame");
    return frame;
}

cv::Mat pixels_in(const AVFrame& frame, int type) {
    return {frame.height, frame.width, type, frame.data[0], static_cast<size_t>(frame.linesize[0])};
}

}  // namespace

int bits_of(int pixel_format) {
    return description_of(pixel_format).comp[0].depth;
}

bool is_yuv(int pixel_format) {
    const AVPixFmtDescriptor& format = description_of(pixel_format);
    return format.nb_components > 2 && !(format.flags & AV_PIX_FMT_FLAG_RGB);
}

bool is_full_range(const AVFrame& frame) {
    return !is_yuv(frame.format) || frame.color_range == AVCOL_RANGE_JPEG ||
           std::string_view(description_of(frame.format).name).starts_with("yuvj");
}

bool is_known_matrix(AVColorSpace matrix) {
    return std::set{AVCOL_SPC_BT709,     AVCOL_SPC_FCC,       AVCOL_SPC_BT470BG,
                    AVCOL_SPC_SMPTE170M, AVCOL_SPC_SMPTE240M, AVCOL_SPC_BT2020_NCL}
        .contains(matrix);
}

AVColorSpace matrix_of(const AVFrame& frame) {
    if (frame.colorspace == AVCOL_SPC_BT2020_CL) return AVCOL_SPC_BT2020_NCL;
    return is_known_matrix(frame.colorspace) ? frame.colorspace : AVCOL_SPC_SMPTE170M;
}

cv::Mat ColourConverter::image_of(const AVFrame& frame) {
    const AVPixFmtDescriptor& format = description_of(frame.format);
    const int channels = format.flags & AV_PIX_FMT_FLAG_PAL ? 3 : format.nb_components;
    const int type = CV_MAKETYPE(bits_of(frame.format) > 8 ? CV_16U : CV_8U, channels);
    const AvFrame plain = frame_for({frame.width, frame.height}, type);
    convert(frame, *plain);
    cv::Mat image = pixels_in(*plain, type).clone();
    // swscale takes all gray for full range.
    if (channels == 1 && frame.color_range == AVCOL_RANGE_MPEG) {
        const double white = image.depth() == CV_8U ? UINT8_MAX : UINT16_MAX;
        const double step = white / ((1 << bits_of(frame.format)) - 1) * (1 << bits_of(frame.format)) / 256;
        image.convertTo(image, -1, white / (219 * step), -16 * white / 219);
    }
    return image;
}

void ColourConverter::fill(AVFrame& frame, const cv::Mat& image) {
    // swscale rounds on its way from gray to colour.
    cv::Mat source = image;
    if (image.channels() < 3 && description_of(frame.format).nb_components > 2) {
        std::vector<cv::Mat> planes;
        cv::split(image, planes);
        planes.insert(planes.begin(), 2, cv::Mat(planes[0]));
        cv::merge(planes, source);
    }
    const AvFrame plain = frame_for(source.size(), source.type());
    source.copyTo(pixels_in(*plain, source.type()));
    convert(*plain, frame);
}

void ColourConverter::convert(const AVFrame& from, AVFrame& to) {
    const AVColorSpace matrix = matrix_of(is_yuv(from.format) ? from : to);
    const std::vector<int> settings{from.width, from.height,         from.format,      to.format,
                                    matrix,     is_full_range(from), is_full_range(to)};
    if (std::exchange(settings_, settings) != settings) {
        scaler_.reset(sws_getContext(from.width, from.height, static_cast<AVPixelFormat>(from.format), to.width,
                                     to.height, static_cast<AVPixelFormat>(to.format),
                                     SWS_BICUBIC | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INT | SWS_FULL_CHR_H_INP, nullptr,
                                     nullptr, nullptr));
        if (!scaler_)
            throw InputError("FFmpeg cannot convert frames from {} to {}.", description_of(from.format).name,
                             description_of(to.format).name);
        constexpr int unchanged = 1 << 16;
        const int* weights = sws_getCoefficients(matrix);
        sws_setColorspaceDetails(scaler_.get(), weights, is_full_range(from), weights, is_full_range(to), 0, unchanged,
                                 unchanged);
    }
    checked(sws_scale(scaler_.get(), from.data, from.linesize, 0, from.height, to.data, to.linesize),
            "Cannot convert a frame's colours");
}

}  // namespace passlens
