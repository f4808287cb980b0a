#pragma once

#include "editing/undo_stack.hpp"
#include "projects/project.hpp"

namespace passlens {

/// A document, its earlier versions and the chosen stage. It runs nothing.
class Editor {
public:
    struct Events {
        std::function<void()> changed = [] {};
        std::function<void()> stayed = [] {};  ///< A valid edit made no difference.
        std::function<void(const std::string&)> refused = [](const std::string&) {};
        std::function<void()> stage_selected = [] {};
    };

    explicit Editor(Events events) : events_(std::move(events)) {}

    const Document& document() const { return versions_.now(); }
    const Project& project() const { return document().project; }
    bool can_undo() const { return versions_.can_undo(); }
    bool can_redo() const { return versions_.can_redo(); }

    /// An edit that is not valid is reported and changes nothing. Edits of one `gesture` undo as one.
    bool edit(const std::function<void(Document&)>& change, const std::string& gesture = {});
    bool edit_stage(const std::function<void(Stage&)>& change, const std::string& gesture = {});
    bool edit_kernel(const std::function<void(KernelSpec&)>& change);
    void undo();
    void redo();
    /// For what is no edit, such as a file's new name: changes every version, and tells nobody.
    void amend(const std::function<void(Document&)>& change) { versions_.amend_all(change); }

    int stage_index() const { return std::min<int>(stage_index_, project().stages.size() - 1); }
    /// Null if there is none.
    const Stage* stage() const { return stage_index() < 0 ? nullptr : &project().stages[stage_index()]; }
    void select_stage(int index);

protected:
    /// With nothing to undo.
    void start_on(Document document);
    /// Takes a guessed launch as part of the present version, unless the user has set one. Returns whether it did.
    bool adopt_guess(const Document& guessed);

private:
    Events events_;
    UndoStack<Document> versions_;
    int stage_index_ = 0;
};

}  // namespace passlens
