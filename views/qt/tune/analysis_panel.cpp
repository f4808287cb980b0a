#include "tune/analysis_panel.hpp"

#include "analysis/mask_analysis.hpp"
#include "analysis/picture_analysis.hpp"
#include "widgets/fields.hpp"
#include "widgets/qt_image.hpp"
#include "widgets/theme.hpp"

namespace passlens {
namespace {

constexpr int map_side = 124;
constexpr int most_counted_passes = 64;

void show_map(QLabel* label, const cv::Mat& values, Qt::TransformationMode mode) {
    label->setVisible(!values.empty());
    if (values.empty()) return;
    const double ratio = label->devicePixelRatioF();
    QImage image = weights_picture(values).scaled(QSize(map_side, map_side) * ratio, Qt::KeepAspectRatio, mode);
    image.setDevicePixelRatio(ratio);
    label->setPixmap(QPixmap::fromImage(image));
}

std::string summary_of(const std::optional<EffectiveMask>& effective) {
    if (!effective) return "No one mask stands for a gradient's magnitude.";
    return fmt::format("All passes act as one {}×{} mask. {}", effective->size.width, effective->size.height,
                       effective->weights.empty() ? "Its gain by frequency:" : "The mask, and its gain by frequency:");
}

}  // namespace

AnalysisPanel::AnalysisPanel(Session& session)
    : session_(&session),
      facts_(paragraph("mask facts")),
      warning_(paragraph("growth warning")),
      summary_(paragraph("effective size")),
      effective_(named(new QLabel, "effective mask")),
      response_(named(new QLabel, "frequency response")),
      clipped_(paragraph("clipped")),
      curve_(new Plot("gain curve")),
      clipping_(new Plot("clipping curve")),
      mask_work_([this](const std::string& message) { show_paragraph(facts_, message); }),
      picture_work_([this](const std::string& message) { show_paragraph(clipped_, message); }) {
    auto* layout = new QVBoxLayout(this);
    for (QLabel* label : {warning_, facts_, summary_}) layout->addWidget(label);
    layout->addLayout(row_of({effective_, response_}));
    for (QLabel* map : {effective_, response_}) map->setAlignment(Qt::AlignCenter);
    response_->setToolTip("A flat area is in the middle, and the finest patterns are at the edges");
    layout->addWidget(curve_);
    layout->addWidget(clipped_);
    layout->addWidget(clipping_);
    layout->addStretch();
    connect(session_, &Session::document_changed, this, &AnalysisPanel::refresh);
    connect(session_, &Session::results_changed, this, &AnalysisPanel::count_clipping);
}

void AnalysisPanel::refresh() {
    if (!isVisible()) return;
    const std::optional<Chain>& shown = session_->outcome().chain;
    if (!shown) {
        for (QWidget* part : findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) part->hide();
        picture_work_.cancel();
        return mask_work_.cancel();
    }
    picture_work_.cancel();
    counted_request_ = 0;
    count_clipping();
    const auto pass = session_->stage() ? std::optional(session_->stage()->pass()) : std::nullopt;
    mask_work_.ask([this, pass, chain = *shown](const Control& control) {
        if (!sleep_unless_stopped(control.stop, drag_pause)) throw Cancelled();
        const std::string facts = pass ? fmt::format("{}", fmt::join(lines_about(facts_of(*pass)), "\n")) : "";
        return [this, facts, effective = effective_mask(chain), response = frequency_response(chain),
                warning = blow_up_warning(chain)] {
            show_paragraph(facts_, facts);
            show_paragraph(warning_, warning ? "⚠ " + *warning : "");
            warning_->setStyleSheet("color: " + verdict_colour(Agreement::differs).name());
            show_paragraph(summary_, summary_of(effective));
            show_map(effective_, effective ? effective->weights : cv::Mat(), Qt::FastTransformation);
            show_response(response);
        };
    });
}

void AnalysisPanel::show_response(const cv::Mat& response) {
    show_map(response_, response, Qt::SmoothTransformation);
    std::vector<Plot::Curve> curves;
    if (const int middle = response.rows / 2; middle > 0)
        curves = {{response.col(middle).rowRange(middle, response.rows).clone(), weight_colour(-1).rgb()},
                  {response.row(middle).colRange(middle, response.cols).clone(), weight_colour(1).rgb()}};
    curve_->show_curves("Gain: x orange, y blue", curves, "0", "0.5 cycles a pixel");
}

/// Waits for the picture and its verdict, which need the same cores.
void AnalysisPanel::count_clipping() {
    const Snapshot& results = session_->results();
    const std::optional<Chain>& shown = session_->outcome().chain;
    if (!shown) return show_clipping({});
    if (!isVisible() || !session_->is_settled() || results.input.empty() || counted_request_ == results.request) return;
    counted_request_ = results.request;
    picture_work_.ask([this, input = results.input, chain = *shown](const Control& control) {
        return [this, shares = clipped_shares(input, chain, most_counted_passes, control)] { show_clipping(shares); };
    });
}

void AnalysisPanel::show_clipping(std::vector<double> shares) {
    for (double& share : shares) share *= 100;
    const auto worst = std::ranges::max_element(shares);
    const bool clips = worst != shares.end() && *worst > 0;
    const std::string scope =
        std::ssize(shares) < session_->last_frame() ? fmt::format(" in the first {} passes", shares.size()) : "";
    show_paragraph(clipped_, shares.empty() ? ""
                             : clips ? fmt::format("Most clipped{}: {:.3g}% of pixels, in pass {}.", scope, *worst,
                                                   worst - shares.begin() + 1)
                                     : fmt::format("No pixel is clipped{}.", scope));
    std::vector<Plot::Curve> curves;
    if (clips && shares.size() > 1) curves = {{shares, weight_colour(1).rgb()}};
    clipping_->show_curves("Clipped, %", curves, "pass 1", QString("pass %1").arg(shares.size()));
}

}  // namespace passlens
