#pragma once

#include <QAbstractButton>

namespace passlens {

/// A picture with a caption, to be clicked.
class ExampleTile : public QAbstractButton {
public:
    explicit ExampleTile(const QString& title);

    void set_picture(const QImage& picture);
    bool has_picture() const { return !picture_.isNull(); }
    QSize sizeHint() const override { return {140, 136}; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QImage picture_;
};

}  // namespace passlens
