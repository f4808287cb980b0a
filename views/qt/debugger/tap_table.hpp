#pragma once

#include <QTableWidget>

#include "findings/trace.hpp"

namespace passlens {

/// The values that went into a pixel, laid out like the mask.
class TapTable : public QTableWidget {
public:
    using OnTap = std::function<void(size_t index)>;

    TapTable(const OnTap& on_pointed, const OnTap& on_chosen);

    void show_taps(const std::vector<Tap>& shown);
};

}  // namespace passlens
