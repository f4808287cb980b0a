#include "tune/sweep_axis_row.hpp"

#include "editing/stage_words.hpp"
#include "widgets/fields.hpp"

namespace passlens {
namespace {

constexpr int most_sweep_steps = 12;

}  // namespace

SweepAxisRow::SweepAxisRow(Session& session, QGridLayout& grid, int row, std::function<void()> on_change)
    : session_(&session), is_optional_(row > 0), on_change_(std::move(on_change)) {
    const QString name = is_optional_ ? "down" : "across";
    choice_ = named(new QComboBox, name);
    from_ = named(new QDoubleSpinBox, name + " from");
    to_ = named(new QDoubleSpinBox, name + " to");
    count_ = named(new QSpinBox, name + " count");
    choice_->setToolTip(is_optional_ ? "A second number, which changes from row to row"
                                     : "The number to try values of");
    choice_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    from_->setToolTip("The first value");
    to_->setToolTip("The last value");
    count_->setToolTip("How many values to try");
    count_->setRange(2, most_sweep_steps);
    count_->setValue(is_optional_ ? 3 : 6);
    count_->setSuffix(" values");
    for (int column = 0;
         QWidget * part : std::initializer_list<QWidget*>{section_title(is_optional_ ? "and" : "Vary"), choice_,
                                                          plain_label("from"), from_, plain_label("to"), to_, count_})
        grid.addWidget(part, row, column++);
    for (QDoubleSpinBox* end : {from_, to_}) {
        end->setFixedWidth(end->fontMetrics().horizontalAdvance("-00000.000") + 28);
        QObject::connect(end, &QDoubleSpinBox::valueChanged, end, on_change_);
    }
    QObject::connect(count_, &QSpinBox::valueChanged, count_, on_change_);
    QObject::connect(choice_, &QComboBox::activated, choice_, [this] { start_range(); });
}

std::optional<Knob> SweepAxisRow::knob() const {
    const int index = choice_->currentIndex() - (is_optional_ ? 1 : 0);
    return index < 0 ? std::nullopt : std::optional(knobs_[index]);
}

std::optional<SweepAxis> SweepAxisRow::axis() const {
    const auto chosen = knob();
    if (!chosen) return std::nullopt;
    return SweepAxis{*chosen, from_->value(), to_->value(), count_->value()};
}

void SweepAxisRow::offer(const std::vector<Knob>& knobs) {
    const auto& stages = stages_ = session_->project().stages;
    const auto before = knob();
    const QString label_before = choice_->currentText();
    QStringList labels;
    if (is_optional_) labels << "Nothing else";
    for (const Knob& each : knobs)
        labels << qt(fmt::format("{}{}: {}", stages.size() > 1 ? fmt::format("{}. ", each.stage + 1) : "",
                                 short_name(stages[each.stage]), each.name));
    knobs_ = knobs;
    set_items(choice_, labels);
    const int first = is_optional_ ? 1 : 0;
    if (const auto kept = std::ranges::find(knobs, before.value_or(Knob())); kept != knobs.end()) {
        choice_->setCurrentIndex(first + static_cast<int>(kept - knobs.begin()));
        if (choice_->currentText().endsWith(label_before.section(". ", -1))) return;
    }
    const auto selected = std::ranges::find(knobs, session_->stage_index(), &Knob::stage);
    if (!labels.empty())
        choice_->setCurrentIndex(is_optional_ || selected == knobs.end() ? 0
                                                                         : static_cast<int>(selected - knobs.begin()));
    if (before || knob() || from_->isEnabled()) start_range();
}

void SweepAxisRow::start_range() {
    const auto chosen = knob();
    for (QWidget* field : std::initializer_list<QWidget*>{from_, to_, count_}) field->setEnabled(chosen.has_value());
    if (chosen) {
        const double white = full_scale(session_->document().input_shape().depth);
        const SweepAxis usual = usual_axis(*chosen, stages_, count_->value(), white);
        for (const auto& [end, value] : {std::pair(from_, usual.from), {to_, usual.to}}) {
            end->setDecimals(chosen->decimals);
            end->setRange(chosen->least, chosen->most);
            end->setSingleStep(chosen->decimals == 2 ? 0.25 : 1);
            end->setValue(value);
        }
    }
    on_change_();
}

}  // namespace passlens
