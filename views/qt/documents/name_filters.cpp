#include "documents/name_filters.hpp"

#include <fmt/ranges.h>

#include "images/formats.hpp"
#include "tasks/open.hpp"
#include "widgets/qt_text.hpp"

namespace passlens {
namespace {

QString name_filter(std::string_view title, const std::vector<std::string_view>& endings) {
    return qt(fmt::format("{} (*{})", title, fmt::join(endings, " *")));
}

}  // namespace

QString openable_filter() {
    return name_filter("Images, videos, masks, kernels, projects, programs and recordings", openable_endings()) +
           ";;All files (*)";
}

QString still_filter() {
    return name_filter("Images", still_endings());
}

QString animation_filter(std::string_view title) {
    return name_filter(title, animation_endings());
}

}  // namespace passlens
