#pragma once

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QSlider>
#include <QVBoxLayout>

#include "filter/presets.hpp"
#include "widgets/session.hpp"

namespace passlens {

/// Chooses the selected stage's preset, and edits its parameters for as long as the weights are the preset's.
class PresetPanel : public QWidget {
public:
    explicit PresetPanel(Session& session);

private:
    void refresh();
    void build_rows();
    void choose(const Preset& preset);
    void adjust(const Recipe& recipe, const std::string& gesture);

    Session* session_;
    QVBoxLayout* column_;
    QComboBox* choice_;
    Recipe shown_;
    std::vector<std::pair<QSlider*, QDoubleSpinBox*>> rows_;
    QLineEdit* formula_ = nullptr;
};

}  // namespace passlens
