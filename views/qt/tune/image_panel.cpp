#include "tune/image_panel.hpp"

#include <QFileDialog>
#include <QPainter>
#include <QScrollBar>
#include <QShortcut>

#include "editing/image_list.hpp"
#include "tune/controls.hpp"
#include "widgets/design.hpp"
#include "widgets/fields.hpp"
#include "widgets/qt_image.hpp"

namespace passlens {
namespace {

constexpr QSize listed_icon_size{72, 48};

QIcon listed_icon(const cv::Mat& thumbnail) {
    const QPixmap pixmap = thumbnail_pixmap(thumbnail, listed_icon_size);
    QIcon icon(pixmap);
    icon.addPixmap(pixmap, QIcon::Selected);  // Or it would be tinted.
    return icon;
}

}  // namespace

ImagePanel::ImagePanel(Files& files)
    : files_(&files),
      session_(&files.session()),
      list_(named(new QListWidget, "images")),
      empty_(paragraph("no images")),
      remove_(small_button("remove image", "remove_circle_outline", "Take this image off the list. Its file stays.",
                           [this] { remove_chosen(); })),
      loading_([this](const std::string& message) { Q_EMIT session_->problem(qt(message)); }),
      drawing_([this](const std::string& message) {
          take_thumbnail(drawn_, {icon_of("broken_image"), is_missing(drawn_) ? "Missing" : "Cannot be read", message});
      }) {
    list_->setIconSize(listed_icon_size);
    list_->setUniformItemSizes(true);
    list_->setTextElideMode(Qt::ElideMiddle);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setToolTip("Click an image to filter it. Page Up and Page Down go through them.");
    list_->hide();
    empty_->setText(
        "Try the filter on several images. Add files or a folder, or drop several files on the window.\n\nPage Up and "
        "Page Down then go through them, and the filter stays.");
    set_tint(empty_, Tint::quiet);
    QPushButton* add_files = button("Add images…", [this] { ask_for_files(); });
    add_files->setToolTip("Choose one or more files");
    QHBoxLayout* heading = row_of(
        {add_files,
         small_button("add folder", "create_new_folder", "Add all images of a folder", [this] { ask_for_folder(); }),
         remove_});
    heading->setSpacing(space::tight);
    QVBoxLayout* layout = bare_column(this, space::usual);
    layout->setContentsMargins(space::margin, space::usual, space::margin, space::margin);
    layout->addLayout(heading);
    layout->addWidget(empty_, 1);
    layout->addWidget(list_, 1);

    new QShortcut(
        QKeySequence::Delete, list_, this, [this] { remove_chosen(); }, Qt::WidgetShortcut);
    connect(list_, &QListWidget::currentRowChanged, this, [this](int row) {
        remove_->setEnabled(row >= 0);
        if (row >= 0) turn_to(shown_[row]);
    });
    connect(list_->verticalScrollBar(), &QScrollBar::valueChanged, this, &ImagePanel::draw_thumbnails);
    connect(session_, &Session::document_changed, this, &ImagePanel::refresh);
    connect(files_, &Files::images_dropped, this, &ImagePanel::add);
}

QString ImagePanel::usual_folder() const {
    const std::string& image = session_->project().image;
    return image.starts_with('/') ? qt(fs::path(image).parent_path().string()) : QString();
}

void ImagePanel::ask_for_files() {
    std::vector<fs::path> paths;
    for (const QString& path : QFileDialog::getOpenFileNames(this, "Add images", usual_folder()))
        paths.emplace_back(path.toStdString());
    if (!paths.empty()) add(paths);
}

void ImagePanel::ask_for_folder() {
    const QString folder = QFileDialog::getExistingDirectory(this, "Add a folder's images", usual_folder());
    if (!folder.isEmpty()) add({folder.toStdString()});
}

void ImagePanel::add(const std::vector<fs::path>& paths) {
    std::vector<std::string> found;
    const auto extend = [&](Document& document) {
        found = images_among(paths);
        const std::string& present = document.project.image;
        auto& images = document.project.images;
        // So that there is a way back to it.
        if (images.empty() && present.starts_with('/') && is_listable(present) &&
            std::ranges::count(found, present) == 0)
            images.push_back(present);
        for (const std::string& image : found)
            if (std::ranges::count(images, image) == 0) images.push_back(image);
    };
    if (session_->edit(extend) && !found.empty() && std::ranges::count(found, session_->project().image) == 0)
        turn_to(found[0]);
}

void ImagePanel::step(int places) {
    const Project& project = session_->project();
    // From one that failed too, or there would be no way past it.
    if (const auto next = next_image(project.images, wanted_.empty() ? project.image : wanted_, places)) turn_to(*next);
}

void ImagePanel::turn_to(const std::string& image) {
    wanted_ = image;
    mark_present();
    if (image == session_->project().image) {
        wanted_.clear();
        return loading_.cancel();
    }
    loading_.ask([this, image](const Control&) -> PanelWork::Answer {
        return [this, loaded = load_document({.image = image})] {
            wanted_.clear();
            const std::string& name = loaded.project.image;
            // Another project may have been opened meanwhile.
            if (std::ranges::count(shown_, name) == 0) return mark_present();
            if (thumbnails_.contains(name) && !thumbnails_[name].error.empty()) thumbnails_.erase(name);
            files_->turn_to_picture(loaded);
            draw_thumbnails();
        };
    });
}

void ImagePanel::remove_chosen() {
    if (const int row = list_->currentRow(); row >= 0)
        session_->edit(
            [&](Document& document) { document.project.images.erase(document.project.images.begin() + row); });
}

void ImagePanel::refresh() {
    const auto& images = session_->project().images;
    if (!loading_.is_waiting()) wanted_.clear();
    if (shown_ != images) {
        const QSignalBlocker quiet(list_);
        shown_ = images;
        std::erase_if(thumbnails_, [&](const auto& kept) { return std::ranges::count(images, kept.first) == 0; });
        while (list_->count() > std::ssize(images)) delete list_->takeItem(0);
        while (list_->count() < std::ssize(images)) list_->addItem("");
        for (int row = 0; row < list_->count(); ++row) show_thumbnail(row);
        list_->setHidden(images.empty());
        empty_->setHidden(!images.empty());
        // Once the list has its size, and the edit has cleared the last message.
        QMetaObject::invokeMethod(this, &ImagePanel::draw_thumbnails, Qt::QueuedConnection);
        QMetaObject::invokeMethod(this, &ImagePanel::name_missing, Qt::QueuedConnection);
    }
    mark_present();
}

void ImagePanel::name_missing() {
    const auto first = std::ranges::find_if(shown_, is_missing);
    if (first == shown_.end()) return;
    const auto more = std::count_if(first + 1, shown_.end(), is_missing);
    Q_EMIT session_->note(qt(fmt::format("Missing from the list of images: {}{}.", fs::path(*first).filename().string(),
                                         more > 0 ? fmt::format(", and {} more", more) : "")));
}

void ImagePanel::mark_present() {
    const QSignalBlocker quiet(list_);
    const auto present = std::ranges::find(shown_, wanted_.empty() ? session_->project().image : wanted_);
    list_->setCurrentRow(present == shown_.end() ? -1 : static_cast<int>(present - shown_.begin()));
    remove_->setEnabled(present != shown_.end());
}

void ImagePanel::show_thumbnail(int row) {
    const std::string& image = shown_[row];
    const Thumbnail thumbnail = thumbnails_.contains(image) ? thumbnails_.at(image) : Thumbnail{listed_icon({}), "…"};
    QListWidgetItem* item = list_->item(row);
    item->setIcon(thumbnail.icon);
    item->setText(qt(fs::path(image).filename().string()) + "\n" + thumbnail.detail);
    item->setToolTip(plain_tip(thumbnail.error.empty() ? image : thumbnail.error));
    item->setSizeHint(listed_icon_size + QSize(0, space::usual));
}

void ImagePanel::showEvent(QShowEvent* /*event*/) {
    draw_thumbnails();
}

void ImagePanel::resizeEvent(QResizeEvent* /*event*/) {
    draw_thumbnails();
}

void ImagePanel::draw_thumbnails() {
    if (!isVisible() || drawing_.is_waiting()) return;
    const int first = std::max(list_->indexAt({}).row(), 0);
    const int end = std::min(first + height() / listed_icon_size.height() + 1, list_->count());
    for (int row = first; row < end; ++row) {
        if (thumbnails_.contains(shown_[row])) continue;
        drawn_ = shown_[row];
        const auto at_hand = drawn_ == session_->project().image ? session_->document().picture : nullptr;
        return drawing_.ask([this, image = drawn_, at_hand](const Control&) -> PanelWork::Answer {
            const cv::Mat pixels = at_hand ? at_hand->pixels : load_picture(image, std::nullopt).pixels;
            const cv::Size bounds(2 * listed_icon_size.width(), 2 * listed_icon_size.height());
            return [this, image, size = pixels.size(), small = thumbnail_of(pixels, bounds)] {
                take_thumbnail(image, {listed_icon(small), qt(fmt::format("{}×{}", size.width, size.height))});
            };
        });
    }
}

void ImagePanel::take_thumbnail(const std::string& image, Thumbnail thumbnail) {
    thumbnails_[image] = std::move(thumbnail);
    for (int row = 0; row < list_->count(); ++row)
        if (shown_[row] == image) show_thumbnail(row);
    draw_thumbnails();
}

}  // namespace passlens
