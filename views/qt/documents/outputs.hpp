#pragma once

#include "documents/files.hpp"
#include "tasks/task.hpp"
#include "video/frame_files.hpp"

// What the File menu makes of the results. Each asks where, and writes in the background.
namespace passlens {

/// The session's frames as they are now. The list does not depend on the session, and suits any thread.
FrameList frames_of(const Session& session);

/// What the session now does, not yet prepared. It does not depend on the session, and suits any thread.
Task task_of(const Session& session);

void save_frame(Files& files);
void save_all_frames(Files& files);
void save_contact_sheet(Files& files);
void save_animation(Files& files);
void save_report(Files& files);
void save_schedule(Files& files);

}  // namespace passlens
