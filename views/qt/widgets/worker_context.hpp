#pragma once

#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <memory>

namespace passlens {

/// The OpenGL context in which the device thread fills shared textures.
class WorkerContext {
public:
    /// On the interface thread, where Qt requires surfaces to be made.
    WorkerContext() { surface_.create(); }

    /// On the device thread, as LiveOptions::use_gl_context.
    bool use(bool current) {
        context_.reset();
        if (!current) return true;
        context_ = std::make_unique<QOpenGLContext>();
        context_->setShareContext(QOpenGLContext::globalShareContext());
        return context_->create() && context_->shareContext() && context_->makeCurrent(&surface_);
    }

private:
    QOffscreenSurface surface_;
    std::unique_ptr<QOpenGLContext> context_;
};

}  // namespace passlens
