#pragma once

#include <QLabel>
#include <QString>
#include <string_view>

namespace passlens {

inline QString qt(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// A label that never takes its text for HTML, as a plain QLabel would.
inline QLabel* plain_label(const QString& text = {}) {
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    return label;
}

/// Text for a tool tip, which is always read as HTML if it can be.
inline QString plain_tip(std::string_view text) {
    return text.empty() ? QString() : "<p style='white-space:pre-wrap'>" + qt(text).toHtmlEscaped() + "</p>";
}

}  // namespace passlens
