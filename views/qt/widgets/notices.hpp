#pragma once

#include <QPointer>
#include <QWidget>

namespace passlens {

/// A column of banners that floats at the top of another widget, so that what lies beneath never moves for it.
class Notices : public QWidget {
public:
    /// It stays a child of `parent`, which holds every widget that it is to float over.
    explicit Notices(QWidget* parent);

    void add(QWidget* notice);
    void float_over(QWidget* host);

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void place();

    QPointer<QWidget> host_;
};

}  // namespace passlens
