#include "tune/analysis_panel.hpp"

#include "analysis/mask_analysis.hpp"
#include "analysis/picture_analysis.hpp"
#include "widgets/design.hpp"
#include "widgets/fields.hpp"
#include "widgets/qt_image.hpp"
#include "widgets/theme.hpp"

namespace passlens {
namespace {

constexpr int map_side = 112;
constexpr int most_counted_passes = 64;

void show_map(QLabel* label, const cv::Mat& values, Qt::TransformationMode mode) {
    label->parentWidget()->setVisible(!values.empty());
    if (values.empty()) return;
    const double ratio = label->devicePixelRatioF();
    QImage image = weights_picture(values).scaled(QSize(map_side, map_side) * ratio, Qt::KeepAspectRatio, mode);
    image.setDevicePixelRatio(ratio);
    label->setPixmap(QPixmap::fromImage(image));
}

std::string summary_of(const std::optional<EffectiveMask>& effective) {
    if (!effective) return "No one mask stands for a gradient's magnitude.";
    return fmt::format("All passes act as one {}×{} mask.", effective->size.width, effective->size.height);
}

QWidget* map_with_caption(QLabel* map, const QString& caption, const QString& tip) {
    auto* holder = new QWidget;
    holder->setToolTip(tip);
    auto* column = new QVBoxLayout(holder);
    column->setContentsMargins({});
    column->setSpacing(space::tight);
    for (QLabel* label : {map, footnote(map->objectName() + " caption", caption)}) {
        label->setAlignment(Qt::AlignCenter);
        column->addWidget(label);
    }
    map->setMinimumHeight(map_side);
    return holder;
}

}  // namespace

AnalysisPanel::AnalysisPanel(Session& session)
    : session_(&session),
      content_(new QWidget),
      maps_(new QWidget),
      absence_(footnote("no analysis")),
      facts_(paragraph("mask facts")),
      warning_(paragraph("growth warning")),
      summary_(paragraph("effective size")),
      effective_(named(new QLabel, "effective mask")),
      response_(named(new QLabel, "frequency response")),
      clipped_(paragraph("clipped")),
      curve_(new Plot("gain curve")),
      clipping_(new Plot("clipping curve")),
      mask_work_([this](const std::string& message) { show_paragraph(absence_, message); }),
      picture_work_([this](const std::string& message) { show_paragraph(clipped_, message); }) {
    set_tint(warning_, Tint::fault);
    (new QHBoxLayout(maps_))->setContentsMargins({});
    maps_->layout()->addWidget(map_with_caption(effective_, "Its weights", "Orange is above zero, and blue below"));
    maps_->layout()->addWidget(map_with_caption(
        response_, "Gain by frequency", "A flat area is in the middle, and the finest patterns are at the edges"));
    auto* column = new QVBoxLayout(content_);
    column->setContentsMargins({});
    column->setSpacing(space::usual);
    for (QWidget* part :
         std::initializer_list<QWidget*>{warning_, curve_, summary_, maps_, section_title("This stage's mask"), facts_,
                                         section_title("Clipping"), clipped_, clipping_})
        column->addWidget(part);
    content_->hide();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(space::margin, space::margin, space::margin, space::margin);
    layout->addWidget(absence_);
    layout->addWidget(content_);
    layout->addStretch();
    connect(session_, &Session::document_changed, this, &AnalysisPanel::refresh);
    connect(session_, &Session::results_changed, this, &AnalysisPanel::count_clipping);
}

void AnalysisPanel::refresh() {
    if (!isVisible()) return;
    const std::optional<Chain>& shown = session_->outcome().chain;
    if (!shown) {
        content_->hide();
        show_paragraph(absence_, "The analysis comes with the result.");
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
            show_paragraph(summary_, summary_of(effective));
            show_map(effective_, effective ? effective->weights : cv::Mat(), Qt::FastTransformation);
            show_response(response);
            absence_->hide();
            content_->show();
        };
    });
}

void AnalysisPanel::show_response(const cv::Mat& response) {
    show_map(response_, response, Qt::SmoothTransformation);
    Plot::Figure figure{.title = "Gain", .across = "cycles a pixel", .unit = "×"};
    if (const int middle = response.rows / 2; middle > 0) {
        figure.step = 0.5 / middle;
        figure.curves = {{"down", response.col(middle).rowRange(middle, response.rows).clone(), Plot::Ink::blue},
                         {"across", response.row(middle).colRange(middle, response.cols).clone(), Plot::Ink::orange}};
    }
    curve_->show_figure(figure);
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
    Plot::Figure figure{.title = "Pixels clipped, %", .across = "pass", .first = 1, .unit = "%"};
    if (clips && shares.size() > 1) figure.curves = {{"", shares, Plot::Ink::orange}};
    clipping_->show_figure(figure);
}

}  // namespace passlens
