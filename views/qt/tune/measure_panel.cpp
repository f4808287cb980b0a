#include "tune/measure_panel.hpp"

#include "filter/alpha.hpp"
#include "widgets/fields.hpp"

namespace passlens {

MeasurePanel::MeasurePanel(Viewer& viewer)
    : viewer_(&viewer),
      numbers_(paragraph("statistics")),
      histogram_(new Plot("histogram")),
      profile_(new Plot("profile")),
      work_([this](const std::string& message) { show_paragraph(numbers_, message); }) {
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(numbers_);
    layout->addWidget(histogram_);
    layout->addWidget(profile_);
    QLabel* help = paragraph("measure help");
    help->setText("Drag with the right button to mark a region. Click a pixel to choose the profile's row.");
    layout->addWidget(help, 1);
    connect(viewer_, &Viewer::changed, this, &MeasurePanel::refresh);
}

void MeasurePanel::refresh() {
    const View& view = viewer_->view();
    const cv::Mat& picture = viewer_->session().results().pixels;
    // A difference from the input or a pinned result is scaled by the largest error, which is measured here.
    const bool scales_difference =
        view.baseline != Baseline::reference &&
        (view.arrangement == Arrangement::difference || view.arrangement == Arrangement::with_difference);
    if (picture.empty() || (!isVisible() && !scales_difference)) return;
    const cv::Rect whole({}, picture.size());
    const cv::Rect marked = view.region.value_or(whole) & whole;
    const cv::Rect region = marked.empty() ? whole : marked;
    const int row =
        std::clamp(view.picked ? view.picked->y : region.y + region.height / 2, region.y, region.br().y - 1);
    const Question question{picture, viewer_->scene().baseline(), region, row, isVisible()};
    const auto key = [](const Question& of) {
        return std::tuple(of.picture.data, of.baseline.data, of.region, of.row, of.is_shown);
    };
    if (key(question) == key(asked_)) return;
    asked_ = question;
    work_.ask([this, question, whole](const Control& /*control*/) {
        const Measurements measured =
            measure_region(question.picture, question.baseline, question.region, question.row);
        const auto largest = question.region == whole
                                 ? measured.max_error
                                 : measure_region(question.picture, question.baseline, whole, 0).max_error;
        return [this, measured, largest] {
            show_measurements(measured);
            viewer_->set_baseline_error(largest);
        };
    });
}

void MeasurePanel::show_measurements(const Measurements& measured) {
    const cv::Rect& region = asked_.region;
    std::string text = fmt::format("{}×{} pixels from ({}, {})", region.width, region.height, region.x, region.y);
    std::vector<Plot::Curve> histograms;
    std::vector<Plot::Curve> profiles;
    const int channels = asked_.picture.channels();
    for (int index = 0; index < std::ssize(measured.channels); ++index) {
        const ChannelStatistics& channel = measured.channels[index];
        const std::string_view name = channel_name(index, channels);
        text += fmt::format("\n{}: {:.4g} to {:.4g}, mean {:.4g} ± {:.3g}", name, channel.least, channel.most,
                            channel.mean, channel.deviation);
        if (channel.not_finite > 0) text += fmt::format("; {} not finite", channel.not_finite);
        if (is_alpha_channel(index, channels)) continue;
        constexpr QRgb primaries[] = {0xe8604c, 0x2fae7c, 0x3d8fe0};
        const QColor colour = channels > 2 ? QColor(primaries[index]) : palette().text().color();
        // Clipped samples pile up in the two end bins, and would flatten the rest.
        std::vector<double>& bins = histograms.emplace_back(Plot::Curve{channel.histogram, colour}).values;
        if (const double tallest = *std::max_element(bins.begin() + 1, bins.end() - 1); tallest > 0)
            for (double* end : {&bins.front(), &bins.back()}) *end = std::min(*end, tallest);
        profiles.push_back({channel.profile, colour});
    }
    if (measured.max_error)
        text +=
            fmt::format("\n\nAgainst the {}:\nmaximum error {:.6g}, PSNR {}", name_of(viewer_->view().baseline),
                        *measured.max_error,
                        *measured.max_error == 0 || !measured.psnr ? "∞" : fmt::format("{:.2f} dB", *measured.psnr));
    show_paragraph(numbers_, text);
    histogram_->show_curves("Histogram, end bins cut", histograms, QString::number(measured.range.first),
                            QString::number(measured.range.second));
    profile_->show_curves(QString("Row %1").arg(asked_.row), profiles, QString("x %1").arg(region.x),
                          QString("x %1").arg(region.br().x - 1));
}

}  // namespace passlens
