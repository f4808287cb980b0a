#include "tune/strategy_panel.hpp"

#include <QtWidgets>

#include "bench/measure.hpp"
#include "bench/opencv_peer.hpp"
#include "compare/judge.hpp"
#include "widgets/design.hpp"
#include "widgets/fields.hpp"
#include "widgets/qt_text.hpp"
#include "widgets/theme.hpp"

namespace passlens {
namespace {

/// The likely winners first, since the textbook strategies take long.
constexpr Strategy timed_strategies[] = {Strategy::automatic, Strategy::cpu,       Strategy::fused, Strategy::low_rank,
                                         Strategy::transform, Strategy::gpu,       Strategy::tiled, Strategy::direct,
                                         Strategy::image,     Strategy::one_launch};
constexpr int most_timed_passes = 8;
constexpr double most_seconds_each = 5;
/// So that a drag starts nothing.
constexpr std::chrono::milliseconds settling_pause{400};

void colour_verdicts(QTableWidget& table) {
    for (int row = 0; row < table.rowCount(); ++row)
        if (QTableWidgetItem* item = table.item(row, 3); item && item->data(Qt::UserRole).isValid())
            item->setForeground(verdict_colour(static_cast<Agreement>(item->data(Qt::UserRole).toInt())));
}

void set_row(QTableWidget& table, int row, const QStringList& texts, const std::string& tip,
             std::optional<Agreement> agreement = {}) {
    for (int column = 0; column < texts.size(); ++column) {
        auto* item = new QTableWidgetItem(texts[column]);
        item->setToolTip(plain_tip(tip));
        if (column == 1 || column == 2) item->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
        if (column == 3 && agreement) item->setData(Qt::UserRole, static_cast<int>(*agreement));
        table.setItem(row, column, item);
    }
    colour_verdicts(table);
}

QString milliseconds(double seconds) {
    return QString::number(seconds * 1e3, 'f', seconds < 0.01 ? 2 : seconds < 0.1 ? 1 : 0);
}

}  // namespace

StrategyPanel::StrategyPanel(Session& session)
    : session_(&session),
      table_(named(new QTableWidget(std::size(timed_strategies) + 1, 4), "strategies")),
      state_(footnote("strategy state")),
      work_([this](const std::string& message) { show_paragraph(state_, message); }) {
    table_->setHorizontalHeaderLabels({"Strategy", "ms", "Speed", "Verdict"});
    table_->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table_->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    table_->horizontalHeader()->setHighlightSections(false);
    for (int column = 0; column < table_->columnCount(); ++column)
        table_->horizontalHeaderItem(column)->setTextAlignment(
            Qt::AlignVCenter | (column == 1 || column == 2 ? Qt::AlignRight : Qt::AlignLeft));
    table_->setFont(font_of(Type::caption));
    table_->setShowGrid(false);
    table_->setWordWrap(false);
    table_->setFrameShape(QFrame::NoFrame);
    table_->setAlternatingRowColors(true);
    table_->setSelectionMode(QAbstractItemView::SingleSelection);
    table_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + space::usual + 2);
    table_->setFixedHeight(table_->verticalHeader()->length() + table_->horizontalHeader()->sizeHint().height());
    follow_theme(this, [this] { colour_verdicts(*table_); });
    table_->verticalHeader()->hide();
    table_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table_->setSelectionBehavior(QAbstractItemView::SelectRows);
    table_->setTabKeyNavigation(false);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(space::margin, space::margin, space::margin, space::margin);
    layout->setSpacing(space::usual);
    layout->addWidget(section_title("Time for one pass"));
    layout->addWidget(table_);
    layout->addWidget(state_, 1);
    connect(session_, &Session::results_changed, this, &StrategyPanel::refresh);
    connect(table_, &QTableWidget::cellActivated, this, [this](int row) {
        if (row > 0) session_->edit([&](Document& document) { document.project.strategy = timed_strategies[row - 1]; });
    });
}

void StrategyPanel::hideEvent(QHideEvent* /*event*/) {
    if (work_.is_waiting()) measured_.reset();
    work_.cancel();
}

void StrategyPanel::refresh() {
    const Snapshot& results = session_->results();
    const Chain chain = session_->outcome().chain.value_or(Chain());
    const std::tuple now(static_cast<const uchar*>(results.input.data), chain, results.device.index);
    if (!isVisible() || measured_ == now) return;
    work_.cancel();
    measured_.reset();
    table_->clearContents();
    if (!session_->is_settled() || !results.comparison || chain.last_frame() == 0)
        return show_paragraph(state_, "This waits for a result.");
    measured_ = now;
    show_paragraph(state_, "Measuring…");
    Trial trial{.input = results.input, .stages = session_->project().stages};
    for (Stage& stage : trial.stages) stage.passes = std::min(stage.passes, most_timed_passes);
    measure_opencv(trial);
}

void StrategyPanel::measure_opencv(Trial trial) {
    work_.ask(
        [this, posed = std::move(trial), device = session_->device()](const Control& control) -> PanelWork::Answer {
            if (!sleep_unless_stopped(control.stop, settling_pause)) throw Cancelled();
            Trial ready = posed;
            ready.device = std::make_shared<Device>(choose_device(device));
            const Chain chain(ready.stages);
            try {
                const PeerRun run = run_opencv(ready.input, chain, control);
                Judge judge(ready.input, {});
                judge.set_chain(chain);
                ready.opencv_seconds = run.seconds / chain.last_frame();
                return [this, ready, call = run.call,
                        verdict = judge.compare(chain.last_frame(), run.picture, control).verdict] {
                    set_row(*table_, 0,
                            {"OpenCV", milliseconds(ready.opencv_seconds), "1.00×", qt(name_of(verdict.agreement))},
                            fmt::format("{}, on all cores. {}", call, verdict.sentence()), verdict.agreement);
                    measure_row(1, ready);
                };
            } catch (const InputError& error) {
                return [this, ready, why = std::string(error.what())] {
                    set_row(*table_, 0, {"OpenCV", "", "", "cannot"}, why);
                    measure_row(1, ready);
                };
            }
        });
}

void StrategyPanel::measure_row(int row, const Trial& trial) {
    if (row == table_->rowCount())
        return show_paragraph(state_,
                              "Speed is against OpenCV's best call on all cores. Double-click a strategy to use it.");
    work_.ask([this, row, trial](const Control& control) -> PanelWork::Answer {
        Measurement measurement{timed_strategies[row - 1]};
        const Control limited{control.stop, most_seconds_each};
        bool ran_out = false;
        try {
            measurement = measure(trial.device, trial.input, trial.stages, measurement.strategy, limited);
        } catch (const Incomplete& error) {
            ran_out = limited.clock.seconds() > most_seconds_each;
            measurement.refusal = error.what();
        }
        return [this, row, trial, measurement, ran_out] {
            show_row(row, measurement, trial, ran_out);
            measure_row(row + 1, trial);
        };
    });
}

void StrategyPanel::show_row(int row, const Measurement& measurement, const Trial& trial, bool ran_out) {
    const QString name = qt(name_of(measurement.strategy)) +
                         (measurement.used != measurement.strategy ? ": " + qt(name_of(measurement.used)) : "");
    if (!measurement.verdict)
        return set_row(*table_, row, {name, "", "", ran_out ? "too slow" : "cannot"},
                       ran_out ? fmt::format("It was given up after {} s.", most_seconds_each) : measurement.refusal);
    const double seconds = measurement.seconds_per_pass.value_or(0);
    const Agreement agreement = measurement.verdict->agreement;
    set_row(*table_, row,
            {name, seconds > 0 ? milliseconds(seconds) : "",
             seconds > 0 && trial.opencv_seconds > 0 ? qt(fmt::format("{:.{}f}×", trial.opencv_seconds / seconds,
                                                                      10 * trial.opencv_seconds < seconds ? 3 : 2))
                                                     : "",
             qt(name_of(agreement))},
            fmt::format("{}. {}", title_of(measurement.used), measurement.verdict->sentence()), agreement);
}

}  // namespace passlens
