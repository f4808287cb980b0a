#include "documents/outputs.hpp"

#include "device/pipeline.hpp"
#include "explain/overlay.hpp"
#include "explain/report_page.hpp"
#include "filter/alpha.hpp"
#include "images/image_writer.hpp"
#include "judging/kernel_verdict.hpp"

namespace passlens {
namespace {

constexpr auto animation_filter = "Animations (*.gif *.mp4 *.mov *.avi *.mkv)";

bool has_frames(Session& session) {
    const bool ready = session.has_kernel() ? session.diagnosis().story != nullptr
                                            : session.is_current() && !session.results().pixels.empty();
    if (!ready) Q_EMIT session.problem("There is no result to save yet.");
    return ready;
}

/// Returns the last frame.
int start_pipeline(std::optional<Pipeline>& pipeline, const std::shared_ptr<Device>& device, const Document& document) {
    const cv::Mat input = document.input();
    const Chain chain = chain_on(input, document.project.stages, document.project.strategy);
    pipeline.emplace(device, input).set_filter(chain, document.project.strategy);
    return chain.last_frame();
}

}  // namespace

FrameList frames_of(const Session& session) {
    const Document& document = session.document();
    if (session.has_kernel())
        return {session.last_frame(), [document, diagnosis = session.diagnosis()](int frame) {
                    return document.output(diagnosis.snapshot(frame).pixels);
                }};
    const auto pipeline = std::make_shared<std::optional<Pipeline>>();
    return {session.last_frame(), [document, pipeline, device = session.device()](int frame) {
                if (!*pipeline) {
                    start_pipeline(*pipeline, std::make_shared<Device>(choose_device(device)), document);
                }
                return document.output((*pipeline)->picture(frame, {}));
            }};
}

std::function<cv::Mat(const cv::Mat&)> frame_filter_of(const Session& session, const std::stop_token& stop) {
    struct Tools {
        ReplayWorker worker;
        std::shared_ptr<Device> device;
    };
    const bool replays = session.has_kernel() && !session.runs_on_device();
    const Venue venue{session.device(), replays ? std::optional(session.order()) : std::nullopt};
    return
        [tools = std::make_shared<Tools>(), document = session.document(), venue, stop](const cv::Mat& frame) mutable {
            const Control control{stop};
            document.picture = std::make_shared<Picture>(frame);
            if (document.project.kernel) {
                const KernelJob kernel = bind_document(
                    document, {tools->worker, venue.order ? std::nullopt : std::optional(venue.device)}, control);
                return document
                    .output(kernel.picture_of(run_kernel(kernel.job, venue, false, tools->worker, control).output))
                    .pixels;
            }
            if (!tools->device) tools->device = std::make_shared<Device>(choose_device(venue.device));
            std::optional<Pipeline> pipeline;
            const int last = start_pipeline(pipeline, tools->device, document);
            return document.output(pipeline->picture(last, control)).pixels.clone();
        };
}

void save_frame(Files& files) {
    Session& session = files.session();
    if (!has_frames(session)) return;
    const Picture picture = session.document().output(session.results().pixels);
    files.ask_to_write("Save this frame", fmt::format("-pass-{}{}", session.frame(), lossless_ending(picture.pixels)),
                       Files::writable_images, Files::writer_of(picture));
}

void save_all_frames(Files& files) {
    if (!has_frames(files.session())) return;
    files.ask_to_write(
        "Name a folder for all frames", "-frames", "",
        [frames = frames_of(files.session()), image = files.session().project().image](const fs::path& path) {
            write_frames(path, frames, image, {});
            return "";
        });
}

void save_contact_sheet(Files& files) {
    if (!has_frames(files.session())) return;
    files.ask_to_write("Save a contact sheet", "-passes.png", Files::writable_images,
                       [frames = frames_of(files.session())](const fs::path& path) {
                           write_contact_sheet(path, frames);
                           return "";
                       });
}

void save_animation(Files& files) {
    if (!has_frames(files.session())) return;
    files.ask_to_write("Save an animation", "-passes.gif", animation_filter,
                       [frames = frames_of(files.session())](const fs::path& path) {
                           return fmt::format("{}", fmt::join(write_animation(path, frames), " "));
                       });
}

void save_export(Files& files, ExportTarget target) {
    files.ask_to_write("Name a folder for the program", fmt::format("-{}", name_of(target)), "",
                       [target, project = files.session().project()](const fs::path& path) {
                           export_project(project.exported(), target, path);
                           return "Build it with CMake.";
                       });
}

void save_report(Files& files) {
    const Diagnosis& diagnosis = files.session().diagnosis();
    if (!diagnosis.check)
        return Q_EMIT files.session().problem("There are no findings yet. Open a kernel, and let its check finish.");
    files.ask_to_write(
        "Save the findings", "-findings.html", "Web pages (*.html)",
        [diagnosis, order = files.session().order()](const fs::path& path) {
            write_file(path, report_page(diagnosis.kernel->job, *diagnosis.check, order, diagnosis.story.get()));
            return "";
        });
}

void save_schedule(Files& files) {
    const auto story = files.session().diagnosis().story;
    if (!story)
        return Q_EMIT files.session().problem("There is no playback yet. Open a kernel, and let its replay finish.");
    files.ask_to_write("Save the playback", "-playback.gif", animation_filter, [story](const fs::path& path) {
        save_playback(story, path);
        return "";
    });
}

}  // namespace passlens
