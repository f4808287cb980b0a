#pragma once

#include <QTabBar>
#include <map>

#include "background/diagnosis.hpp"

namespace passlens {

/// A tab for each source file, with a dot if it has notes.
class FileTabs : public QTabBar {
public:
    struct File {
        std::string path;
        std::string remark;  ///< For the tool tip.
        std::map<int, LineNote> notes;
    };

    FileTabs();

    /// Sends no signal.
    void show_files(const std::vector<File>& files, int current);
};

}  // namespace passlens
