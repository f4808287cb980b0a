#pragma once

#include <QVBoxLayout>

#include "widgets/session.hpp"

namespace passlens {

/// A card for each cure that was tried, which opens to its change. Hidden while there are none.
class RemedyCards : public QWidget {
public:
    explicit RemedyCards(Session& session);

private:
    void refresh();
    QWidget* card_of(const Remedy& remedy);

    Session* session_;
    QVBoxLayout* cards_;
    std::pair<uint64_t, size_t> shown_;  ///< Of which request, and how many.
};

}  // namespace passlens
