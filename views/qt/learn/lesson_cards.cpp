#include "learn/lesson_cards.hpp"

#include <QtWidgets>

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "learn/progress_track.hpp"
#include "widgets/design.hpp"
#include "widgets/fields.hpp"

namespace passlens {
namespace {

constexpr int least_card_width = 300, most_card_columns = 4, most_page_width = 1640;
constexpr int cover_side = 84;

/// A built-in lesson's most telling picture, or an icon.
class LessonCover : public QWidget {
public:
    LessonCover(const Course& course, size_t lesson) {
        setFixedSize(cover_side, cover_side);
        if (!course.is_built_in) return;
        const std::string_view bytes = embedded_file(fmt::format("resources/lessons/covers/{}.png", lesson + 1));
        picture_.loadFromData(QByteArrayView(bytes.data(), std::ssize(bytes)));
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
        QBrush brush = picture_.isNull() ? QBrush(colour_of(Tint::line)) : QBrush(picture_);
        if (const double scale = 1.0 * cover_side / std::max(picture_.width(), 1); !picture_.isNull())
            brush.setTransform(QTransform::fromScale(scale, scale));
        painter.setPen(Qt::NoPen);
        painter.setBrush(brush);
        painter.drawRoundedRect(rect(), space::corner, space::corner);
        if (picture_.isNull())
            icon_of("school").paint(&painter, rect().marginsRemoved(QMargins(1, 1, 1, 1) * space::wide));
    }

private:
    QImage picture_;
};

QLabel* wrapping_label(const std::string& text, Type type) {
    QLabel* label = plain_label(qt(text));
    label->setFont(font_of(type));
    label->setWordWrap(true);
    return label;
}

std::string summary_for_card(const Lesson& lesson) {
    return lesson.summary.empty()
               ? counted(std::ssize(lesson.steps), "step") + ", from “" + lesson.steps[0].title() + "”."
               : lesson.summary;
}

/// A click anywhere on it does what its button does.
class LessonCard : public QFrame {
public:
    LessonCard(LessonPanel& lessons, size_t index, bool is_suggested) {
        const Course& course = lessons.shelf().course();
        const Lesson& lesson = course.lessons[index];
        const Progress::Standing standing = lessons.shelf().progress().standing_in(course, index);
        setFrameShape(QFrame::StyledPanel);
        setCursor(Qt::PointingHandCursor);

        QLabel* summary = wrapping_label(summary_for_card(lesson), Type::body);
        auto* words = new QVBoxLayout;
        words->setSpacing(space::tight);
        words->addWidget(wrapping_label(fmt::format("{}.  {}", index + 1, lesson.title), Type::strong));
        words->addWidget(summary);
        words->addStretch();

        const std::string questions = counted(static_cast<int64_t>(standing.questions), "question");
        QLabel* count =
            named(plain_label(qt(standing.is_complete()   ? "✓ All answered"
                                 : standing.answered == 0 ? questions
                                                          : fmt::format("{} of {}", standing.answered, questions))),
                  qt(fmt::format("lesson {} progress", index + 1)));
        count->setFont(font_of(Type::caption));
        set_tint(count, standing.is_complete() ? Tint::good : Tint::quiet);
        set_tint(summary, Tint::quiet);
        auto* track = new ProgressTrack;
        track->show_lesson(course, index, lessons.shelf().progress());
        auto* progress = new QVBoxLayout;
        progress->setSpacing(space::tight);
        progress->addWidget(count);
        progress->addWidget(track);

        start_ = named(button(standing.is_complete()   ? "Repeat"
                              : standing.answered == 0 ? "Start"
                                                       : "Continue",
                              [&lessons, at = standing.resume_at] { lessons.start(at); }),
                       qt(fmt::format("start lesson {}", index + 1)));
        start_->setToolTip(plain_tip("Opens at “" + lesson.steps[standing.resume_at.step].title() + "”"));
        start_->setProperty("primary", is_suggested);
        start_->setMinimumWidth(cover_side);

        auto* layout = new QGridLayout(this);
        layout->setContentsMargins(space::margin, space::margin, space::margin, space::margin);
        layout->setSpacing(space::margin);
        layout->addWidget(new LessonCover(course, index), 0, 0, Qt::AlignTop);
        layout->addLayout(words, 0, 1, 1, 2);
        layout->addLayout(progress, 1, 0, 1, 2);
        layout->addWidget(start_, 1, 2);
        layout->setColumnStretch(1, 1);
        layout->setRowStretch(0, 1);
    }

protected:
    void mousePressEvent(QMouseEvent* /*event*/) override {}
    void mouseReleaseEvent(QMouseEvent* event) override {
        if (event->button() == Qt::LeftButton && rect().contains(event->pos())) start_->click();
    }

private:
    QPushButton* start_;
};

}  // namespace

LessonCards::LessonCards(LessonPanel& lessons)
    : lessons_(&lessons),
      introduction_(wrapping_label("", Type::body)),
      built_in_(button("Built-in lessons", [this] { lessons_->offer({}); })),
      forget_(button("Forget my progress…", [this] { forget_progress(); })),
      grid_(new QGridLayout) {
    setObjectName("lesson cards");
    setFrameShape(QFrame::NoFrame);
    setWidgetResizable(true);
    QPushButton* open = button("Open a folder of lessons…", [this] {
        if (const QString folder = QFileDialog::getExistingDirectory(this, "Open a folder of lessons");
            !folder.isEmpty())
            lessons_->offer(folder.toStdString());
    });
    open->setIcon(icon_of("folder_open"));
    open->setToolTip("Shows the .lesson files of a folder, such as your teacher's");
    built_in_->setToolTip("Goes back to the lessons that come with passlens");
    forget_->setToolTip("Marks every question of these lessons as unanswered");
    set_tint(introduction_, Tint::quiet);
    QLabel* title = plain_label("Lessons");
    title->setFont(font_of(Type::title));

    auto* heading = new QHBoxLayout;
    heading->setSpacing(space::usual);
    heading->addWidget(title, 1);
    for (QPushButton* each : {forget_, built_in_, open}) heading->addWidget(each);
    auto* page = new QWidget;
    page->setMaximumWidth(most_page_width);
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(space::wide, space::wide, space::wide, space::wide);
    layout->setSpacing(space::tight);
    layout->addLayout(heading);
    layout->addWidget(introduction_);
    layout->addSpacing(space::margin);
    layout->addLayout(grid_);
    layout->addStretch();
    grid_->setSpacing(space::margin);
    setAlignment(Qt::AlignHCenter);
    setWidget(page);
    connect(&lessons.shelf(), &LessonShelf::changed, this, &LessonCards::make_cards, Qt::QueuedConnection);
}

void LessonCards::forget_progress() {
    if (QMessageBox::question(this, "Forget my progress", "Mark every question of these lessons as unanswered?") ==
        QMessageBox::Yes)
        lessons_->shelf().forget_progress();
}

void LessonCards::make_cards() {
    if (!isVisible()) return;
    qDeleteAll(std::exchange(cards_, {}));
    LessonShelf& shelf = lessons_->shelf();
    const Course& course = shelf.course();
    std::vector<Progress::Standing> standings;
    for (size_t index = 0; index < course.lessons.size(); ++index)
        standings.push_back(shelf.progress().standing_in(course, index));
    const auto is_begun = [](const Progress::Standing& each) { return each.answered > 0; };
    auto suggested =
        std::ranges::find_if(standings, [&](const auto& each) { return is_begun(each) && !each.is_complete(); });
    if (suggested == standings.end()) suggested = std::ranges::find_if_not(standings, is_begun);
    for (size_t index = 0; index < standings.size(); ++index)
        cards_.push_back(new LessonCard(*lessons_, index, std::cmp_equal(index, suggested - standings.begin())));
    introduction_->setText(qt(fmt::format(
        "Predict what each step does, then see it run. {}",
        course.is_built_in ? "You need no GPU. To show these to a class, run “passlens present”."
                           : "The kernels of these lessons stay in the replay until you allow the device.")));
    built_in_->setVisible(!course.is_built_in);
    forget_->setVisible(std::ranges::any_of(standings, is_begun));
    place_cards();
    for (QWidget* card : cards_) card->show();  // Or the page would be painted empty first.
}

void LessonCards::place_cards() {
    const int room = width() - 2 * space::wide - verticalScrollBar()->sizeHint().width() + space::margin;
    const int columns = std::clamp(room / (least_card_width + space::margin), 1, most_card_columns);
    for (int index = 0; QWidget * card : cards_) {
        grid_->removeWidget(card);
        grid_->addWidget(card, index / columns, index % columns);
        ++index;
    }
    for (int column = 0; column < most_card_columns; ++column)
        grid_->setColumnStretch(column, column < columns ? 1 : 0);
}

void LessonCards::showEvent(QShowEvent* event) {
    QScrollArea::showEvent(event);
    if (!event->spontaneous()) make_cards();
}

void LessonCards::resizeEvent(QResizeEvent* event) {
    place_cards();
    QScrollArea::resizeEvent(event);
}

}  // namespace passlens
