#include "debugger/findings_panel.hpp"

#include <QApplication>
#include <QClipboard>
#include <QGroupBox>

#include "findings/finding_text.hpp"
#include "widgets/fields.hpp"
#include "widgets/theme.hpp"

namespace passlens {
namespace {

constexpr auto groups_in_brief =
    "A device splits the work into tiles, called work-groups, and runs them in any order. This kernel counts on one "
    "tile "
    "being ready when another needs it, and nothing makes sure of that.\n\n";

QWidget* remedy_card(const Remedy& remedy, Session& session) {
    const QString title = qt(remedy.title);
    auto* card = new QGroupBox(title + (!remedy.document     ? ""
                                        : remedy.is_own_code ? " (your kernel)"
                                                             : " (passlens's kernel)"));
    auto* layout = new QVBoxLayout(card);
    QLabel* text = paragraph(title);
    layout->addWidget(text);
    std::string words = remedy.explanation;
    if (remedy.verdict)
        words += fmt::format("\n{} {} {:.3g} ms ({}).", remedy.verdict->sentence(), remedy.check, remedy.seconds * 1e3,
                             remedy.computed_by);
    text->setText(qt(words));
    if (!remedy.document) return card;
    const auto copier = [](const std::string& code) {
        return [code] { QApplication::clipboard()->setText(qt(code)); };
    };
    const auto use = [&session, mended = *remedy.document] {
        session.edit([&](Document& document) {
            const Document before = std::exchange(document, mended);
            document.picture = before.picture;
            document.project.image = before.project.image;
        });
    };
    layout->addLayout(
        row_of({named(button("Use it", use), "use " + title),
                named(button("Copy kernel", copier(remedy.document->kernel_text)), "copy kernel of " + title),
                named(button("Copy host", copier(remedy.host_code)), "copy host of " + title)}));
    return card;
}

}  // namespace

FindingsPanel::FindingsPanel(Viewer& viewer)
    : viewer_(&viewer),
      session_(&viewer.session()),
      state_(paragraph("diagnosis")),
      detail_(paragraph("finding")),
      more_(paragraph("more findings")),
      list_(named(new QListWidget, "findings")),
      remedies_(new QVBoxLayout) {
    setWidget(new QWidget);
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setWordWrap(true);
    list_->setResizeMode(QListView::Adjust);
    list_->setSpacing(2);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* layout = new QVBoxLayout(widget());
    for (QWidget* part : std::initializer_list<QWidget*>{state_, list_, detail_, more_}) layout->addWidget(part);
    layout->addLayout(remedies_);
    layout->addStretch();
    connect(list_, &QListWidget::itemSelectionChanged, this, [this] {
        const bool any = !list_->selectedItems().empty();
        viewer_->change([&](View& view) {
            view.finding = any ? std::optional<size_t>(list_->row(list_->selectedItems()[0])) : std::nullopt;
        });
    });
    connect(viewer_, &Viewer::changed, this, &FindingsPanel::refresh);
}

void FindingsPanel::resizeEvent(QResizeEvent* event) {
    QScrollArea::resizeEvent(event);
    fit_list();
}

/// The panel scrolls as a whole, so the list is as tall as its rows.
void FindingsPanel::fit_list() {
    const int width = std::max(viewport()->width() - 40, 60);
    int height = 2 * list_->frameWidth();
    for (int row = 0; row < list_->count(); ++row) {
        const int lines =
            fontMetrics().boundingRect(0, 0, width, 1000, Qt::TextWordWrap, list_->item(row)->text()).height() + 4;
        list_->item(row)->setSizeHint({width, lines});
        height += lines + 2 * list_->spacing();
    }
    list_->setFixedHeight(height);
    list_->setVisible(list_->count() > 0);
}

void FindingsPanel::fill_list() {
    const QSignalBlocker quiet(list_);
    list_->clear();
    for (const Finding& finding : listed_ ? listed_->findings : std::vector<Finding>())
        list_->addItem(qt(list_entry(finding)));
    fit_list();
}

void FindingsPanel::fill_remedies() {
    while (QLayoutItem* item = remedies_->takeAt(0)) {
        item->widget()->hide();
        item->widget()->setParent(nullptr);
        item->widget()->deleteLater();  // Its own button may be what led here.
        delete item;
    }
    for (const Remedy& remedy : session_->diagnosis().remedies) {
        QWidget* card = remedy_card(remedy, *session_);
        remedies_->addWidget(card);
        card->show();  // A layout would do it only later, after the window has said that it is at rest.
    }
}

void FindingsPanel::refresh() {
    const Diagnosis& diagnosis = session_->diagnosis();
    if (std::exchange(listed_, diagnosis.check) != diagnosis.check) fill_list();
    if (const std::pair now(diagnosis.request, diagnosis.remedies.size()); std::exchange(shown_remedies_, now) != now)
        fill_remedies();

    const std::string checked = diagnosis.check ? summary_of(*diagnosis.check) : diagnosis.jobs > 0 ? "Checking…" : "";
    show_paragraph(state_, diagnosis.error.empty() || checked.empty() ? diagnosis.error + checked
                                                                      : diagnosis.error + "\n\n" + checked);
    std::string detail;
    if (const auto selected = viewer_->view().finding) {
        const Finding& finding = listed_->findings[*selected];
        const FindingText text = describe(finding);
        detail = fmt::format("{} {}\n\n{}{}", text.example, text.extent, finding.is_fault() ? "To mend it: " : "",
                             text.mend);
    } else if (const QSignalBlocker quiet(list_); list_->count() > 0) {
        list_->clearSelection();
        if (listed_->findings[0].across == Across::groups && listed_->findings[0].kind == FindingKind::stale_read &&
            listed_->findings[0].is_fault())
            detail = groups_in_brief;
        detail += "Select a finding to see its pixels and lines. Click a pixel to see what it read.";
    }
    show_paragraph(detail_, detail);

    show_paragraph(more_, fmt::format("{}", fmt::join(diagnosis.remarks(), "\n\n")));
}

}  // namespace passlens
