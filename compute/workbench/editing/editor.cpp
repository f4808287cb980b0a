#include "editing/editor.hpp"

namespace passlens {

void Editor::start_on(Document document) {
    versions_ = UndoStack(std::move(document));
    stage_index_ = 0;
    events_.changed();
}

bool Editor::edit(const std::function<void(Document&)>& change, const std::string& gesture) {
    Document edited = document();
    try {
        change(edited);
        validate(edited.project.stages);
    } catch (const InputError& error) {
        events_.refused(error.what());
        return false;
    }
    if (edited == document()) {
        events_.stayed();
        return true;
    }
    versions_.push(std::move(edited), gesture);
    events_.changed();
    return true;
}

bool Editor::edit_stage(const std::function<void(Stage&)>& change, const std::string& gesture) {
    return stage() && edit([&](Document& edited) { change(edited.project.stages[stage_index()]); }, gesture);
}

bool Editor::edit_kernel(const std::function<void(KernelSpec&)>& change) {
    return project().kernel && edit([&](Document& edited) { change(*edited.project.kernel); });
}

void Editor::undo() {
    versions_.undo();
    events_.changed();
}

void Editor::redo() {
    versions_.redo();
    events_.changed();
}

void Editor::select_stage(int index) {
    if (index < 0 || index == stage_index()) return;
    stage_index_ = index;
    events_.stage_selected();
}

bool Editor::adopt_guess(const Document& guessed) {
    const bool is_users_launch = !project().kernel->launches.empty() && project().kernel != document().guess;
    if (is_users_launch || (guessed.project == project() && guessed.guess == document().guess)) return false;
    versions_.amend_now([&](Document& now) {
        const Project before = std::exchange(now.project, guessed.project);
        // It may have been saved in the meantime.
        now.project.image = before.image;
        now.project.kernel->file = before.kernel->file;
        now.guess = now.project.kernel;
        now.guessed_channels = guessed.guessed_channels;
        now.guessed_depth = guessed.guessed_depth;
    });
    return true;
}

}  // namespace passlens
