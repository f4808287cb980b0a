#pragma once

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QGridLayout>
#include <functional>

#include "editing/sweep.hpp"
#include "widgets/session.hpp"

namespace passlens {

/// The fields for one axis of a sweep, as a row of a grid. Only the second axis may be left empty.
class SweepAxisRow {
public:
    SweepAxisRow(Session& session, QGridLayout& grid, int row, std::function<void()> on_change);

    /// Offers these. The choice stays if it is among them.
    void offer(const std::vector<Knob>& knobs);
    std::optional<SweepAxis> axis() const;

private:
    std::optional<Knob> knob() const;
    void start_range();

    Session* session_;
    bool is_optional_;
    std::function<void()> on_change_;
    std::vector<Knob> knobs_;
    std::vector<Stage> stages_;  ///< That the knobs are of. The project may have changed since they were offered.
    QComboBox* choice_;
    QDoubleSpinBox *from_, *to_;
    QSpinBox* count_;
};

}  // namespace passlens
