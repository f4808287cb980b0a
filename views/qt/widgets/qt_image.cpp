#include "widgets/qt_image.hpp"

#include "filter/pixels.hpp"

namespace passlens {

QImage to_qimage(const cv::Mat& pixels) {
    const bool alpha = pixels.channels() % 2 == 0;
    const cv::Mat bytes = converted(pixels, alpha ? Channels::rgba : Channels::rgb, Depth::u8);
    return QImage(bytes.data, bytes.cols, bytes.rows, static_cast<qsizetype>(bytes.step[0]),
                  alpha ? QImage::Format_RGBA8888 : QImage::Format_RGB888)
        .copy();
}

cv::Mat from_qimage(const QImage& image) {
    validate_image_size(image.width(), image.height(), 4);
    const bool deep = image.depth() > 32 || image.format() == QImage::Format_Grayscale16;
    QImage rgba = image.convertToFormat(deep ? QImage::Format_RGBA64 : QImage::Format_RGBA8888);
    const cv::Mat pixels(rgba.height(), rgba.width(), deep ? CV_16UC4 : CV_8UC4, rgba.bits(), rgba.bytesPerLine());
    if (image.format() == QImage::Format_Grayscale8 || image.format() == QImage::Format_Grayscale16)
        return converted(pixels, Channels::gray, Depth::keep);
    const bool opaque = cv::sum(pixels)[3] == full_scale(pixels.depth()) * static_cast<double>(pixels.total());
    return opaque ? converted(pixels, Channels::rgb, Depth::keep) : pixels.clone();
}

}  // namespace passlens
