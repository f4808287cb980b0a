#include "programs/buffers.hpp"

#include <set>
#include <sstream>

namespace passlens {
namespace {

Recording first_commands(Recording recording, size_t count) {
    recording.commands.resize(std::min(count, recording.commands.size()));
    for (HostCommand& command : recording.commands)
        if (auto* mishap = std::get_if<Mishap>(&command.action);
            mishap && mishap->other_command >= std::ssize(recording.commands))
            mishap->other_command = -1;
    return recording;
}

bool is_chosen(const std::string& word, const std::string& kernel, int number) {
    if (word.empty() || !std::isdigit(static_cast<unsigned char>(word[0])))
        return kernel == word || kernel.starts_with(word + "<");
    const size_t dash = word.find('-');
    const auto first = parse_number(word.substr(0, dash));
    const auto last = dash == std::string::npos ? first : parse_number(word.substr(dash + 1));
    if (!first || !last)
        throw InputError("\"{}\" names no launches. Write a kernel's name, a number, or a range such as 3-5.", word);
    return *first <= number && number <= *last;
}

}  // namespace

BufferState buffer_at(const Recording& recording, int allocation, int commands_done, const Order& order,
                      ReplayWorker& worker, const Control& control) {
    return worker.buffer_after(first_commands(recording, commands_done), allocation, order, control);
}

std::vector<Layout> infer_layouts(const Recording& recording, ReplayWorker& worker, const Control& control) {
    return worker.layouts_of(recording, control);
}

Recording only_launches(const Recording& recording, std::string_view choice) {
    std::vector<std::string> words;
    std::istringstream list{std::string(choice)};
    for (std::string word; std::getline(list, word, ',');) words.emplace_back(trimmed(word));
    std::vector<int> chosen;
    size_t needed = 0;
    int number = 0;
    bool follows_chosen = false;
    for (size_t index = 0; const HostCommand& command : recording.commands) {
        ++index;
        if (const auto* start = std::get_if<Enqueue>(&command.action)) {
            ++number;
            follows_chosen = std::ranges::any_of(words, [&](const std::string& word) {
                return is_chosen(word, recording.launches[start->launch].kernel, number);
            });
            if (follows_chosen) chosen.push_back(number - 1);
        }
        // What reads a chosen launch's result back belongs to it.
        if (follows_chosen) needed = index;
    }
    Recording part = first_commands(recording, needed);
    part.chosen_launches = chosen;
    if (!chosen.empty())
        part.remarks.push_back(fmt::format("Only {} of {} checked, as chosen.", chosen.size(),
                                           counted(number, "launch is", "launches are")));
    // Bytes that only later commands name need not be kept.
    std::set<int> named;
    for (const HostCommand& command : part.commands) {
        if (const auto* copy = std::get_if<Copy>(&command.action)) named.insert(copy->from.allocation);
        if (const auto* read = std::get_if<ReadBack>(&command.action)) named.insert(read->seen);
    }
    for (int index = 0; Allocation & allocation : part.allocations)
        if (!named.contains(index++) && allocation.on_host) allocation.contents = {};
    return part;
}

}  // namespace passlens
