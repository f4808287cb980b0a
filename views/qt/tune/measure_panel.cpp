#include "tune/measure_panel.hpp"

#include "filter/alpha.hpp"
#include "widgets/design.hpp"
#include "widgets/fields.hpp"

namespace passlens {
namespace {

constexpr int least_width_for_a_row = 700;

std::string table_of(const Measurements& measured) {
    const int channels = static_cast<int>(measured.channels.size());
    std::string rows = "<tr><td></td>";
    for (const char* heading : {"Least", "Most", "Mean", "Spread"})
        rows += fmt::format("<th align=right>{}</th>", heading);
    for (int index = 0; const ChannelStatistics& channel : measured.channels) {
        rows += fmt::format("</tr><tr><td>{}</td>", channel_name(index++, channels));
        for (const double value : {channel.least, channel.most, channel.mean, channel.deviation})
            rows += fmt::format("<td align=right>{:.{}g}</td>", value,
                                std::abs(value) < 1      ? 3
                                : std::abs(value) < 9999 ? 4
                                                         : 5);
    }
    return "<table width=100% cellspacing=0 cellpadding=1>" + rows + "</tr></table>";
}

}  // namespace

MeasurePanel::MeasurePanel(Viewer& viewer)
    : viewer_(&viewer),
      parts_(new QBoxLayout(QBoxLayout::TopToBottom, this)),
      region_(named(section_title({}), "measured region")),
      table_(paragraph("channel statistics")),
      numbers_(paragraph("statistics")),
      help_(footnote("measure help", "Drag with the right button to mark a region. Click a pixel to choose the row.")),
      histogram_(new Plot("histogram")),
      profile_(new Plot("profile")),
      work_([this](const std::string& message) { show_paragraph(numbers_, message); }) {
    region_->setWordWrap(true);
    region_->setToolTip(help_->text());
    table_->setTextFormat(Qt::RichText);
    table_->setFont(font_of(Type::caption));
    table_->setToolTip("The spread is the standard deviation");
    auto* words = new QVBoxLayout;
    words->setSpacing(space::tight);
    for (QLabel* label : {region_, table_, numbers_}) words->addWidget(label);
    words->addStretch();
    parts_->setContentsMargins(space::margin, space::usual, space::margin, space::tight);
    parts_->setSpacing(space::margin);
    parts_->addLayout(words);
    parts_->addWidget(histogram_);
    parts_->addWidget(profile_);
    parts_->addWidget(help_, 1);
    connect(viewer_, &Viewer::changed, this, &MeasurePanel::refresh);
}

void MeasurePanel::resizeEvent(QResizeEvent* /*event*/) {
    const bool is_row = width() >= least_width_for_a_row;
    parts_->setDirection(is_row ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
    for (int part = 0; part < 3; ++part) parts_->setStretch(part, is_row ? 1 : 0);
    for (Plot* plot : {histogram_, profile_})
        plot->setSizePolicy(QSizePolicy::Ignored, is_row ? QSizePolicy::Ignored : QSizePolicy::Fixed);
    help_->setVisible(!is_row);
}

void MeasurePanel::refresh() {
    const View& view = viewer_->view();
    const cv::Mat& picture = viewer_->session().results().pixels;
    if (picture.empty() || !isVisible()) return;
    const cv::Rect whole({}, picture.size());
    const cv::Rect marked = view.region.value_or(whole) & whole;
    const cv::Rect region = marked.empty() ? whole : marked;
    const int row =
        std::clamp(view.picked ? view.picked->y : region.y + region.height / 2, region.y, region.br().y - 1);
    const Question question{picture, viewer_->scene().baseline(), region, row};
    const auto key = [](const Question& of) {
        return std::tuple(of.picture.data, of.baseline.data, of.region, of.row);
    };
    if (key(question) == key(asked_)) return;
    asked_ = question;
    work_.ask([this, question](const Control& /*control*/) {
        return [this, measured = measure_region(question.picture, question.baseline, question.region, question.row)] {
            show_measurements(measured);
        };
    });
}

void MeasurePanel::show_measurements(const Measurements& measured) {
    const cv::Rect& region = asked_.region;
    show_paragraph(region_,
                   region.size() == asked_.picture.size()
                       ? fmt::format("All {}×{} pixels", region.width, region.height)
                       : fmt::format("{}×{} pixels from ({}, {})", region.width, region.height, region.x, region.y));
    show_paragraph(table_, table_of(measured));
    std::vector<std::string> lines;
    for (int index = 0; const ChannelStatistics& channel : measured.channels)
        if (const auto name = channel_name(index++, asked_.picture.channels()); channel.not_finite > 0)
            lines.push_back(fmt::format("Not finite in {}: {}", name, channel.not_finite));
    if (measured.max_error)
        lines.push_back(fmt::format(
            "Against the {}: largest error {:.6g}, PSNR {}", name_of(viewer_->view().baseline), *measured.max_error,
            *measured.max_error == 0 || !measured.psnr ? "∞" : fmt::format("{:.2f} dB", *measured.psnr)));
    show_paragraph(numbers_, fmt::format("{}", fmt::join(lines, "\n")));
    show_plots(measured);
}

void MeasurePanel::show_plots(const Measurements& measured) {
    Plot::Figure histogram{.title = "Histogram", .across = "value", .first = measured.range.first};
    Plot::Figure profile{
        .title = QString("Row %1").arg(asked_.row), .across = "x, in pixels", .first = 1.0 * asked_.region.x};
    const int channels = asked_.picture.channels();
    for (int index = 0; index < std::ssize(measured.channels); ++index) {
        if (is_alpha_channel(index, channels)) continue;
        constexpr Plot::Ink primaries[] = {Plot::Ink::red, Plot::Ink::green, Plot::Ink::blue};
        const Plot::Ink ink = channels > 2 ? primaries[index] : Plot::Ink::plain;
        const QString name = qt(channel_name(index, channels));
        const std::vector<double>& bins = measured.channels[index].histogram;
        histogram.step = (measured.range.second - measured.range.first) / static_cast<double>(bins.size());
        // Clipped samples pile up in the two end bins, and would flatten the rest.
        if (const double tallest = *std::max_element(bins.begin() + 1, bins.end() - 1); tallest > 0)
            histogram.top = std::max(histogram.top.value_or(0), tallest);
        histogram.curves.push_back({name, bins, ink});
        profile.curves.push_back({name, measured.channels[index].profile, ink});
    }
    histogram_->show_figure(histogram);
    profile_->show_figure(profile);
}

}  // namespace passlens
