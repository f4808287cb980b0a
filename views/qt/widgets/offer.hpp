#pragma once

#include <QString>
#include <functional>
#include <vector>

namespace passlens {

/// A question that can wait: it stays above the pictures until it is withdrawn or closed.
struct Offer {
    struct Choice {
        QString text;
        std::function<void()> run;
    };

    QString name;  ///< It replaces any offer of the same name.
    QString text;
    std::vector<Choice> choices;
};

}  // namespace passlens
