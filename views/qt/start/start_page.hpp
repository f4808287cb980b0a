#pragma once

#include <QScrollArea>
#include <QVBoxLayout>

#include "base/latest_job.hpp"
#include "documents/files.hpp"
#include "start/example_tile.hpp"
#include "widgets/mode.hpp"

namespace passlens {

/// A door to each of the three jobs, with examples, and the recent files.
class StartPage : public QScrollArea {
    Q_OBJECT

public:
    explicit StartPage(Files& files);

    /// Shows one job's door alone, or all three.
    void show_doors(std::optional<Mode> only);
    bool has_all_pictures() const { return pictures_awaited_ == 0; }

Q_SIGNALS:
    void wants_mode(Mode mode);
    void wants_lesson(int lesson);
    void wants_to_run_a_program();

private:
    struct Way {
        QString text;
        std::function<void()> go;
    };

    QWidget* door(Mode mode, const QString& words, const std::vector<Way>& ways);
    void list_recent_files();
    void make_pictures();

    Files* files_;
    QWidget* column_;
    std::map<Mode, QWidget*> doors_;
    std::vector<ExampleTile*> tiles_;  ///< By example.
    QWidget* recent_ = nullptr;
    int pictures_awaited_ = 0;
    LatestJob painter_;
};

}  // namespace passlens
