#include "widgets/kernel_highlighter.hpp"

#include <QRegularExpression>

#include "widgets/theme.hpp"

namespace passlens {

void KernelHighlighter::highlightBlock(const QString& text) {
    // One group for each shade. Comments and strings come first, so that they hide what is in them.
    static const QRegularExpression tokens(
        R"((//.*|/\*.*?\*/|/\*.*)|("(?:\\.|[^"\\])*"|\b\d[\w.]*)|(^\s*#\s*\w+|\b(?:if|else|for|while|do|return|break|continue|switch|case|default|)"
        R"(const|static|inline|typedef|struct|union|enum|volatile|restrict|sizeof|template|typename|auto|extern|true|false)\b))"
        R"(|\b((?:__)?(?:kernel|global|local|constant|private|read_only|write_only|device|shared|host|restrict)(?:__)?)"
        R"(|void|bool|unsigned|size_t|u?(?:char|short|int|long)\d*|(?:float|double|half)\d*|image\w+_t|sampler_t|event_t)\b)"
        R"(|\b(barrier|__syncthreads|wait_group_events|get_(?:global|local|group|num)_\w+|threadIdx|blockIdx|blockDim|gridDim|atomic\w+|CLK_\w+)\b)");
    constexpr std::pair<QRgb, QRgb> shades[] = {
        {0x8f949c, 0x6a6f78}, {0xf0c674, 0x8a5a00}, {0xcc9fe8, 0x7a2ea8}, {0x7db8f5, 0x1a5fb0}, {0x5fd3b0, 0x00694d}};
    const auto shade = [&](int group) {
        return QColor(is_dark() ? shades[group - 1].first : shades[group - 1].second);
    };
    constexpr int in_comment = 1;

    int start = 0;
    setCurrentBlockState(0);
    if (previousBlockState() == in_comment) {
        const auto end = static_cast<int>(text.indexOf("*/"));
        start = end < 0 ? static_cast<int>(text.size()) : end + 2;
        setFormat(0, start, shade(1));
        if (end < 0) return setCurrentBlockState(in_comment);
    }
    for (const QRegularExpressionMatch& match : tokens.globalMatch(text, start)) {
        setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()),
                  shade(match.lastCapturedIndex()));
        if (match.captured().startsWith("/*") && !match.captured().mid(2).endsWith("*/"))
            setCurrentBlockState(in_comment);
    }
}

}  // namespace passlens
