#include "widgets/notices.hpp"

#include <QEvent>
#include <QVBoxLayout>

#include "widgets/design.hpp"

namespace passlens {
namespace {

constexpr int widest_notice = 760;
constexpr int below_titles = 36;

}  // namespace

Notices::Notices(QWidget* parent) : QWidget(parent) {
    setProperty("floats", true);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(space::tight);
    column->setSizeConstraint(QLayout::SetNoConstraint);
}

void Notices::add(QWidget* notice) {
    layout()->addWidget(notice);
}

void Notices::float_over(QWidget* host) {
    host_ = host;
    for (QWidget* each = host; each && each != parentWidget(); each = each->parentWidget())
        each->installEventFilter(this);
    place();
}

void Notices::place() {
    if (!host_) return;
    const int width = std::min(host_->width() - 2 * space::margin, widest_notice);
    const int height = layout()->hasHeightForWidth() ? layout()->totalHeightForWidth(width) : sizeHint().height();
    setGeometry({host_->mapTo(parentWidget(), QPoint((host_->width() - width) / 2, below_titles)),
                 QSize(width, std::max(height, 0))});
    raise();
}

bool Notices::event(QEvent* event) {
    if (event->type() == QEvent::LayoutRequest) place();
    return QWidget::event(event);
}

bool Notices::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize || event->type() == QEvent::Move || event->type() == QEvent::Show) place();
    return false;
}

}  // namespace passlens
