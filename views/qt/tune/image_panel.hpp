#pragma once

#include <QLabel>
#include <QListWidget>
#include <QToolButton>

#include "documents/files.hpp"
#include "widgets/panel_work.hpp"

namespace passlens {

/// The project's list of images, to try the filter on one after another.
class ImagePanel : public QWidget {
public:
    explicit ImagePanel(Files& files);

    void ask_for_files();
    void ask_for_folder();
    /// Files and folders. The first new image is shown.
    void add(const std::vector<fs::path>& paths);
    /// Shows the next image, or with -1 the one before.
    void step(int places);
    bool is_complete() const { return !loading_.is_waiting() && !drawing_.is_waiting(); }

protected:
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Thumbnail {
        QIcon icon;
        QString detail;  ///< Its size, or why there is none.
        std::string error;
    };

    QString usual_folder() const;
    void turn_to(const std::string& image);
    void remove_chosen();
    void refresh();
    void name_missing();
    void mark_present();
    void show_thumbnail(int row);
    /// For the first row in sight that has none, and so on.
    void draw_thumbnails();
    void take_thumbnail(const std::string& image, Thumbnail thumbnail);

    Files* files_;
    Session* session_;
    QListWidget* list_;
    QLabel* empty_;
    QToolButton* remove_;
    std::vector<std::string> shown_;
    std::string wanted_;  ///< While it loads.
    std::string drawn_;   ///< While its thumbnail is made.
    std::map<std::string, Thumbnail> thumbnails_;
    PanelWork loading_, drawing_;
};

}  // namespace passlens
