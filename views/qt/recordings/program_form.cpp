#include "recordings/program_form.hpp"

#include <QFormLayout>

#include "widgets/design.hpp"
#include "widgets/fields.hpp"

namespace passlens {
namespace {

/// As quoted_words reads it.
QString as_typed(const auto& words) {
    QStringList typed;
    for (const std::string& word : std::vector<std::string>(words.begin(), words.end()))
        typed << (word.find(' ') == std::string::npos ? qt(word) : '"' + qt(word) + '"');
    return typed.join(' ');
}

}  // namespace

ProgramForm::ProgramForm(const std::function<void(const ProgramRequest&)>& on_run)
    : sources_(named(new QLineEdit, "sources")),
      options_(named(new QLineEdit, "build options")),
      words_(named(new QLineEdit, "arguments")),
      words_caption_(plain_label()),
      run_(named(button("Run", [this, on_run] { on_run(request()); }), "run program")) {
    QLabel* title = plain_label("Check a whole program");
    title->setFont(font_of(Type::heading));
    QLabel* warning = paragraph("warning");
    std::error_code gone;
    warning->setText(qt(fmt::format(
        "passlens runs the program, records what it asks of the device, and checks that. It runs in {} as native code, "
        "and can do whatever you can on this computer. What it and the compiler print goes to the terminal.",
        fs::current_path(gone).string())));
    sources_->setPlaceholderText("host.c, or blur.cu main.cpp; none for a program that is already built");
    options_->setPlaceholderText("-Iinclude -lpng, and -fopenacc for OpenACC");
    set_tint(warning, Tint::quiet);
    sources_->setToolTip("The C, C++ or CUDA files to build");
    options_->setToolTip("For the compiler and the linker");
    words_->setToolTip("As in a terminal. Put quotes round a word that has spaces");
    run_->setToolTip("Run the program on this computer, and check what it does");
    run_->setProperty("primary", true);
    auto* card = new QFrame;
    card->setFrameShape(QFrame::StyledPanel);
    card->setFixedWidth(90 * fontMetrics().horizontalAdvance('0'));
    auto* form = new QFormLayout(card);
    form->setContentsMargins(space::wide, space::wide, space::wide, space::wide);
    form->setSpacing(space::margin);
    form->addRow(title);
    form->addRow(warning);
    form->addRow("Sources", sources_);
    form->addRow("Build options", options_);
    form->addRow(words_caption_, words_);
    auto* last = new QHBoxLayout;
    last->addStretch();
    last->addWidget(run_);
    form->addRow(last);
    card->setFixedHeight(card->heightForWidth(card->width()));
    auto* layout = new QVBoxLayout(this);
    layout->addStretch(1);
    layout->addWidget(card, 0, Qt::AlignHCenter);
    layout->addStretch(2);
    for (QLineEdit* field : {sources_, options_, words_}) {
        connect(field, &QLineEdit::textChanged, this, &ProgramForm::refresh);
        connect(field, &QLineEdit::returnPressed, run_, &QPushButton::click);
    }
    refresh();
}

void ProgramForm::offer(const ProgramRequest& request) {
    sources_->setText(as_typed(request.sources));
    options_->setText(as_typed(request.options));
    words_->setText(as_typed(request.words));
}

ProgramRequest ProgramForm::request() const {
    const auto words_in = [](const QLineEdit* field) { return quoted_words(field->text().toStdString()); };
    const std::vector<std::string> sources = words_in(sources_);
    return {{sources.begin(), sources.end()}, words_in(options_), words_in(words_)};
}

void ProgramForm::refresh() {
    const bool builds = !sources_->text().trimmed().isEmpty();
    options_->setEnabled(builds);
    words_caption_->setText(builds ? "Arguments" : "Command");
    words_->setPlaceholderText(builds ? "in.png out.png" : "./blur in.png, or python3 blur.py");
    run_->setText(builds ? "Build and run" : "Run");
    run_->setEnabled(builds || !words_->text().trimmed().isEmpty());
}

}  // namespace passlens
