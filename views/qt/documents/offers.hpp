#pragma once

#include <QVBoxLayout>
#include <map>

#include "documents/files.hpp"

namespace passlens {

/// What the files offer to do, such as restoring a draft: a card for each, until it is answered.
class Offers : public QWidget {
public:
    explicit Offers(Files& files);

private:
    void show_offer(const Offer& offer);
    void withdraw(const QString& name);

    QVBoxLayout* rows_;
    std::map<QString, QWidget*> offers_;
};

}  // namespace passlens
