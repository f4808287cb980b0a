#include "judging/kernel_job.hpp"

#include "filter/mask_text.hpp"
#include "images/pictures.hpp"
#include "launch/bind.hpp"
#include "recording/compile_failure.hpp"

namespace passlens {
namespace {

constexpr std::string_view own_kernel = "Your own kernel";

Source source_in(const Document& document) {
    return source_of(*document.project.kernel, document.kernel_text,
                     Formulas(document.input_shape(), document.project.stages));
}

void ensure_mask(GuessedDocument& guessed) {
    if (!guessed.document.project.stages.empty()) return;
    read_mask("binomial").apply_to(guessed.document.project.stages.emplace_back());
    guessed.lines.emplace_back("mask = binomial, 3x3");
}

/// Compiles until no missing macro can be guessed any more.
void compile_with_macros(GuessedDocument& guessed, const std::string& entry, const Inspector& inspector,
                         const Control& control) {
    std::string& options = guessed.document.project.kernel->options;
    for (bool again = true; std::exchange(again, false);) {
        guessed.inspection = inspector.inspect(source_in(guessed.document), {entry}, control);
        for (const std::string& macro : guessed.inspection.missing_macros()) {
            const auto option = guess_macro(macro);
            if (!option || options.find(*option) != std::string::npos) continue;
            if (option->find("radius") != std::string::npos || option->find("mask") != std::string::npos ||
                option->find("div") != std::string::npos)
                ensure_mask(guessed);
            options += (options.empty() ? "" : " ") + *option;
            guessed.lines.push_back("the missing macro " + *option);
            again = true;
        }
    }
    require_compiled(source_in(guessed.document), guessed.inspection);
}

/// Takes an earlier guess's pixel type out of the document. What is left is the user's.
Chosen forget_guessed_pixels(Document& document) {
    Project& project = document.project;
    if (project.channels == std::exchange(document.guessed_channels, {})) project.channels = Channels::keep;
    if (project.depth == std::exchange(document.guessed_depth, {})) project.depth = Depth::keep;
    Chosen chosen;
    if (project.channels != Channels::keep || project.keeps_channels) chosen.channels = project.channels;
    if (project.depth != Depth::keep || project.keeps_depth) chosen.depth = project.depth;
    // In linear light the kernel's input is floats, and the depth is only the saved picture's.
    if (project.light == Light::linear) chosen.depth = Depth::f32;
    return chosen;
}

}  // namespace

Inspection Inspector::inspect(const Source& source, const std::vector<std::string>& entries,
                              const Control& control) const {
    Inspection ours = worker.inspect(source, entries, control);
    if (ours.compiled() || !device || source.is_cuda()) return ours;
    try {
        return inspect_on_device(source, *device, control);
    } catch (const Error&) {
        return ours;  // Its errors have lines, and name the macros that are missing.
    }
}

cv::Mat KernelJob::picture_of(const Output& output) const {
    return image_like(input, result_of(output), job.result().layout);
}

cv::Mat KernelJob::picture_of(const BufferFrame& frame) const {
    return image_like(input, frame.pixels, job.buffers[frame.buffer].layout);
}

std::optional<cv::Size> KernelJob::group() const {
    if (job.launches.empty() || job.launches[0].local.size() < 2) return std::nullopt;
    return cv::Size(static_cast<int>(job.launches[0].local[0]), static_cast<int>(job.launches[0].local[1]));
}

GuessedDocument guess_document(Document document, std::string entry, const Inspector& inspector, const Control& control,
                               bool or_first) {
    document.project.require_all_channels(own_kernel);
    GuessedDocument guessed{std::move(document)};
    const Chosen chosen = forget_guessed_pixels(guessed.document);
    compile_with_macros(guessed, entry, inspector, control);
    if (const auto& kernels = guessed.inspection.kernels;
        or_first && !kernels.empty() && std::ranges::count(kernels, entry, &Signature::name) == 0) {
        entry = kernels[0].name;
        if (kernels.size() > 1) compile_with_macros(guessed, entry, inspector, control);
    }
    Project& project = guessed.document.project;
    const Guess guess = guess_launch(*project.kernel, source_in(guessed.document), guessed.inspection.kernel(entry),
                                     guessed.document.input_shape(), project.stages, chosen);
    project.kernel = guess.spec;
    if (!chosen.channels) guessed.document.guessed_channels = project.channels = guess.channels;
    if (!chosen.depth) guessed.document.guessed_depth = project.depth = guess.depth;
    if (guess.needs_mask) ensure_mask(guessed);
    guessed.lines.insert(guessed.lines.end(), guess.lines.begin(), guess.lines.end());
    guessed.unknown = guess.unknown;
    return guessed;
}

KernelJob bind_document(Document document, Inspection inspection) {
    document.project.require_all_channels(own_kernel);
    KernelJob bound{std::move(document)};
    bound.input = bound.document.input();
    bound.inspection = std::move(inspection);
    const Project& project = bound.document.project;
    bound.job = bind_job(*project.kernel, source_in(bound.document), bound.inspection, bound.input, project.stages);
    return bound;
}

Inspection inspect_document(const Document& document, const Inspector& inspector, const Control& control) {
    const Source source = source_in(document);
    Inspection inspection = inspector.inspect(source, document.project.kernel->entries(), control);
    require_compiled(source, inspection);
    return inspection;
}

KernelJob bind_document(const Document& document, const Inspector& inspector, const Control& control) {
    return bind_document(document, inspect_document(document, inspector, control));
}

}  // namespace passlens
