#pragma once

#include <QSyntaxHighlighter>

namespace passlens {

/// For OpenCL C, CUDA and host code.
class KernelHighlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& text) override;
};

}  // namespace passlens
