#pragma once

#include <QListWidget>
#include <QToolButton>
#include <functional>

#include "widgets/session.hpp"

namespace passlens {

/// The project's variants as chips, to keep, restore, rename and remove.
class VariantBar : public QWidget {
public:
    VariantBar(Session& session, const std::function<void()>& open_sweep);

    void keep();
    /// Restores the one so many places after the present one. They form a ring.
    void step(int places);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void restore(int index);
    void remove(int index);
    void open_menu(QPoint position);
    void refresh();
    void fit_chips();

    Session* session_;
    QListWidget* chips_;
    QToolButton* keep_;
    std::vector<Variant> shown_;
};

}  // namespace passlens
