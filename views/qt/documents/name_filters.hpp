#pragma once

#include <QString>

// Which files each dialog lists.
namespace passlens {

QString openable_filter();
QString still_filter();
QString animation_filter(std::string_view title);

}  // namespace passlens
