#include "lessons/setting_sentences.hpp"

#include <regex>

#include "base/text.hpp"

namespace passlens {
namespace {

std::string or_else(const std::string& text, const char* absent) {
    return text.empty() ? absent : text;
}

std::string picture_words(const Project& project) {
    if (!project.image.starts_with(sample_prefix)) return fs::path(project.image).filename().string();
    static const std::regex sized(R"((\w+):(\d+)x(\d+))");
    return std::regex_replace(project.image.substr(sample_prefix.size()), sized, "$1 at $2×$3");
}

std::string mask_words(const Stage& stage) {
    const Mask& mask = stage.mask;
    constexpr size_t most_spelt_out = 9;
    if (mask.weights.size() > most_spelt_out) return fmt::format("{}×{}", mask.width, mask.height);
    std::vector<std::string> rows;
    for (int y = 0; y < mask.height; ++y)
        rows.push_back(fmt::format(
            "{:.3g}",
            fmt::join(std::span(mask.weights).subspan(static_cast<size_t>(y) * mask.width, mask.width), " ")));
    return fmt::format("{}", fmt::join(rows, " / "));
}

std::string border_words(const Stage& stage) {
    constexpr const char* words[] = {"the nearest pixel", "a mirror image", "a mirror image without the edge",
                                     "the opposite side", "zeros",          "nothing"};
    return words[static_cast<size_t>(stage.border)];
}

std::string fill_words(const BufferSpec& buffer) {
    constexpr const char* words[] = {"unwritten memory", "a copy of the picture", "zeros", "the mask"};
    return buffer.fill == Fill::list ? fmt::format("{}", fmt::join(buffer.values, ", "))
                                     : words[static_cast<size_t>(buffer.fill)];
}

std::string sizes_words(const std::vector<Formula>& sizes) {
    return or_else(fmt::format("{}", fmt::join(sizes, "×")), "the device's choice");
}

std::string repeat_words(const LaunchSpec& launch) {
    if (launch.repeat.empty() || launch.repeat == "1") return "just once";
    return launch.repeat == "passes" ? "once for each pass" : launch.repeat + " times";
}

std::string argument_words(const ArgumentSpec& argument) {
    static const std::pair<std::regex, const char*> phrases[] = {
        {std::regex(R"(\bhost\((\w+)\))"), "$1 on the host"},
        {std::regex(R"(^local\((.*)\)$)"), "$1 bytes of local memory"},
        {std::regex(R"(^sampler\((.*)\)$)"), "a sampler ($1)"},
        {std::regex(R"(^mask$)"), "the divided weights"},
        {std::regex(R"(^weights$)"), "the whole weights"}};
    std::string text = fmt::format("{}", fmt::join(argument.parts, ", "));
    for (const auto& [pattern, phrase] : phrases) text = std::regex_replace(text, pattern, phrase);
    return argument.is_list ? "{" + text + "}" : text;
}

std::string options_words(const KernelSpec& kernel, const KernelSpec& other) {
    std::vector<std::string> own = quoted_words(kernel.options);
    for (const std::string& shared : quoted_words(other.options)) std::erase(own, shared);
    return or_else(replaced(replaced(fmt::format("{}", fmt::join(own, " ")), "{", ""), "}", ""), "no option");
}

std::string schedule_words(const Order& order) {
    constexpr const char* words[] = {"all in step", "one after another", "last to first", "in shuffled groups",
                                     "a few groups at a time"};
    return words[static_cast<size_t>(order.schedule)];
}

class SettingComparer {
public:
    std::vector<std::string> sentences;

    void compare(const Version& before, const Version& after) {
        const Project& old_project = before.project;
        const Project& project = after.project;
        tell("The picture is", old_project, project, picture_words);
        tell("Its channels are", old_project, project,
             [](const Project& each) { return each.channels == Channels::keep ? "its own" : name_of(each.channels); });
        tell("Its depth is", old_project, project,
             [](const Project& each) { return each.depth == Depth::keep ? "its own" : name_of(each.depth); });
        compare_lists("stage", old_project.stages, project.stages);
        if (old_project.kernel && project.kernel) compare(*old_project.kernel, *project.kernel);
        tell("Work-items run", before.staging.order, after.staging.order, schedule_words);
        tell("It runs on", before.staging, after.staging,
             [](const Staging& each) { return each.on_device ? "the real device" : "the replay"; });
    }

private:
    template <typename Part>
    void tell(const std::string& subject, const Part& before, const Part& after, const auto& words_for) {
        const std::string old_words(std::invoke(words_for, before));
        if (const std::string words(std::invoke(words_for, after)); words != old_words)
            sentences.push_back(fmt::format("{} {} instead of {}.", subject, words, old_words));
    }

    /// A part that differs in nothing that has words of its own is at least named.
    template <typename Part>
    void compare_lists(std::string_view noun, const std::vector<Part>& before, const std::vector<Part>& after) {
        if (before.size() != after.size())
            return sentences.push_back(fmt::format("{} instead of {}.",
                                                   counted(std::ssize(after), noun, noun == "launch" ? "launches" : ""),
                                                   before.size()));
        for (size_t index = 0; index < after.size(); ++index) {
            const size_t told = sentences.size();
            compare(before[index], after[index]);
            if (sentences.size() == told && before[index] != after[index])
                sentences.push_back(fmt::format("The settings of {} {} change.", noun, index + 1));
        }
    }

    void compare(const Stage& before, const Stage& after) {
        tell("The mask is", before, after, mask_words);
        tell("It runs", before, after, [](const Stage& each) { return counted(each.passes, "pass", "passes"); });
        tell("Beyond the edge it reads", before, after, border_words);
        tell("It adds", before, after, [](const Stage& each) { return fmt::format("{:g}", each.bias); });
        if (before.mask == after.mask)
            tell("It divides by", before, after,
                 [](const Stage& each) { return fmt::format("{:g}", each.pass().divisor); });
    }

    void compare(const KernelSpec& before, const KernelSpec& after) {
        tell("It is built with", before, after,
             [&](const KernelSpec& each) { return options_words(each, &each == &before ? after : before); });
        compare_lists("buffer", before.buffers, after.buffers);
        compare_lists("launch", before.launches, after.launches);
        tell("The host reads back", before, after, &KernelSpec::result);
        compare("read-back", before.readback.value_or(TransferSpec()), after.readback.value_or(TransferSpec()));
    }

    void compare(const BufferSpec& before, const BufferSpec& after) {
        tell(fmt::format("Buffer {} starts as", after.name), before, after, fill_words);
        for (const auto& [label, member] : buffer_sizes)
            tell(fmt::format("The {} of {} is", label, after.name), before, after,
                 [size = member](const BufferSpec& each) { return or_else(each.*size, "the picture's"); });
        compare("upload", before.upload.value_or(TransferSpec()), after.upload.value_or(TransferSpec()));
    }

    void compare(std::string_view copy, const TransferSpec& before, const TransferSpec& after) {
        for (const auto& [label, member] : {std::pair("region", &TransferSpec::region),
                                            {"origin on the host", &TransferSpec::host_origin},
                                            {"origin on the device", &TransferSpec::device_origin}})
            tell(fmt::format("The {}'s {} is", copy, label), before, after, [part = member](const TransferSpec& each) {
                return (each.*part).empty() ? "the usual" : fmt::format("{{{}}}", fmt::join(each.*part, ", "));
            });
        for (const auto& [side, member] :
             {std::pair("host", &TransferSpec::host_pitch), {"device", &TransferSpec::device_pitch}})
            tell(fmt::format("The {}'s pitch on the {} is", copy, side), before, after,
                 [pitch = member](const TransferSpec& each) { return or_else(each.*pitch, "0"); });
    }

    void compare(const LaunchSpec& before, const LaunchSpec& after) {
        tell("The host launches", before, after, &LaunchSpec::name);
        tell("The host launches it", before, after, repeat_words);
        tell("Groups of", before, after, [](const LaunchSpec& each) { return sizes_words(each.local); });
        tell("A range of", before, after, [](const LaunchSpec& each) { return sizes_words(each.global); });
        for (size_t index = 0; index < std::min(before.args.size(), after.args.size()); ++index)
            tell(fmt::format("Argument {} is", index + 1), before.args[index], after.args[index], argument_words);
        if (before.round_trip != after.round_trip)
            sentences.push_back(fmt::format("Between launches the pixels now {}.",
                                            after.round_trip ? "go to the host and back" : "stay on the device"));
    }
};

}  // namespace

std::vector<std::string> setting_sentences(const Version& before, const Version& after) {
    SettingComparer comparer;
    comparer.compare(before, after);
    return comparer.sentences;
}

}  // namespace passlens
