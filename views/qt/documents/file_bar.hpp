#pragma once

#include <QVBoxLayout>

#include "documents/files.hpp"

namespace passlens {

/// Above the pictures: offers that wait for an answer, and the page of a file that has several. Else it takes no room.
class FileBar : public QWidget {
public:
    explicit FileBar(Files& files);

private:
    void add_page_row(Files& files);
    void show_offer(const Offer& offer);
    void withdraw(const QString& name);

    QVBoxLayout* rows_;
    std::map<QString, QWidget*> offers_;
};

}  // namespace passlens
