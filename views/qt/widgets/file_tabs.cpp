#include "widgets/file_tabs.hpp"

#include "widgets/design.hpp"
#include "widgets/fields.hpp"

namespace passlens {

FileTabs::FileTabs() {
    named(this, "files");
    setDocumentMode(true);
    setDrawBase(false);
    setExpanding(false);
    setElideMode(Qt::ElideNone);
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void FileTabs::show_files(const std::vector<File>& files, int current) {
    constexpr int widest_name = 150;
    const QSignalBlocker quiet(this);
    while (count() > std::ssize(files)) removeTab(count() - 1);
    for (int index = 0; const File& file : files) {
        const bool is_grave = std::ranges::any_of(file.notes, [](const auto& entry) { return entry.second.is_grave; });
        const bool has_notes =
            std::ranges::any_of(file.notes, [](const auto& entry) { return !entry.second.text.empty(); });
        const QString name = qt(std::filesystem::path(file.path).filename().string());
        const QString title =
            fontMetrics().elidedText(name, Qt::ElideMiddle, widest_name).replace('&', "&&") + (is_grave    ? " ●"
                                                                                               : has_notes ? " ○"
                                                                                                           : "");
        if (index == count()) addTab(title);
        if (tabText(index) != title) setTabText(index, title);
        setTabTextColor(index, is_grave ? colour_of(Tint::fault) : QColor());
        setTabToolTip(index++, plain_tip(file.path + (file.remark.empty() ? "" : "\n") + file.remark));
    }
    setCurrentIndex(current);
}

}  // namespace passlens
