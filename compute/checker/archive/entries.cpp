#include "archive/entries.hpp"

#include "archive/json_values.hpp"

namespace passlens {
namespace {

template <typename Value>
std::string entry(std::string_view type, const Value& value, std::optional<int> stack = {}) {
    ValueWriter writer;
    std::string& text = writer.text;
    text.append(R"({"type":")").append(type) += "\",";
    writer.member("value", value);
    if (stack) writer.member("stack", *stack);
    writer.member("bytes", size_t{writer.bytes});
    writer.close('}');
    text.reserve(text.size() + 1 + writer.bytes);
    text += '\n';
    for (const std::string_view run : writer.runs) text += run;
    return std::move(text);
}

class EntryReader {
public:
    explicit EntryReader(std::string_view entries) : rest_(entries) {}

    /// False at the end, or at an entry that is cut short.
    bool next() {
        const size_t end = rest_.find('\n');
        if (end == std::string_view::npos) return false;
        head_ = nlohmann::json::parse(rest_.substr(0, end));
        size_t bytes = 0;
        ValueReader()(head_.at("bytes"), bytes);
        if (bytes > rest_.size() - end - 1) return false;
        bytes_ = rest_.substr(end + 1, bytes);
        rest_.remove_prefix(end + 1 + bytes);
        return true;
    }

    bool is_at_end() const { return rest_.empty(); }
    bool is(std::string_view type) const { return head_.at("type").get_ref<const std::string&>() == type; }
    void read(auto& value, const char* key = "value") const { ValueReader{bytes_}(head_.at(key), value); }

    /// Returns whether it is one that both journals and files have.
    bool add_to(Recording& recording) const {
        if (is("program"))
            read(recording.programs.emplace_back());
        else if (is("allocation"))
            read(recording.allocations.emplace_back());
        else if (is("launch"))
            read(recording.launches.emplace_back());
        else if (is("command"))
            read(recording.commands.emplace_back());
        else
            return false;
        return true;
    }

private:
    std::string_view rest_, bytes_;
    nlohmann::json head_;
};

auto refusing_damage(const auto& read) {
    try {
        return read();
    } catch (const nlohmann::json::exception&) {
        throw InputError("An entry cannot be read.");
    }
}

void add_seen(const EntryReader& reader, Recording& recording) {
    std::array<size_t, 2> seen{};
    reader.read(seen);
    auto* read =
        seen[0] < recording.commands.size() ? std::get_if<ReadBack>(&recording.commands[seen[0]].action) : nullptr;
    ValueReader::require(read != nullptr);
    read->seen = static_cast<int>(seen[1]);
}

}  // namespace

std::string entry_of(const Source& program) {
    return entry("program", program);
}

std::string entry_of(const Allocation& allocation) {
    return entry("allocation", allocation);
}

std::string entry_of(const Launch& launch) {
    return entry("launch", launch);
}

std::string entry_of(const HostCommand& command, int stack) {
    return entry("command", command, stack);
}

std::string entry_of(const Stack& stack) {
    return entry("stack", stack);
}

std::string entry_of(const ArrayNews& news) {
    return entry("array", news);
}

std::string seen_entry(int command, int allocation) {
    return entry("seen", std::array{command, allocation});
}

std::string unseen_entry(const std::string& sentence) {
    return entry("unseen", sentence);
}

std::string remark_entry(const std::string& sentence) {
    return entry("remark", sentence);
}

JournalContents read_journal(std::string_view entries) {
    return refusing_damage([&] {
        JournalContents journal;
        Recording& recording = journal.recording;
        for (EntryReader reader(entries); reader.next();) {
            reader.add_to(recording);
            if (reader.is("command")) reader.read(journal.stack_of_command.emplace_back(), "stack");
            if (reader.is("stack")) reader.read(journal.stacks.emplace_back());
            if (reader.is("seen")) add_seen(reader, recording);
            if (reader.is("unseen")) reader.read(recording.unseen.emplace_back());
            if (reader.is("remark")) reader.read(recording.remarks.emplace_back());
        }
        return journal;
    });
}

std::vector<ArrayNews> array_news_in(std::string_view entries) {
    return refusing_damage([&] {
        std::vector<ArrayNews> all;
        for (EntryReader reader(entries); reader.next();)
            if (reader.is("array")) reader.read(all.emplace_back());
        return all;
    });
}

void write_entries(const ProgramRun& run, const std::function<void(std::string_view)>& write) {
    write(entry("run", run));
    for (const Recording& recording : run.processes) {
        write(entry("process", recording));
        for (const Source& program : recording.programs) write(entry_of(program));
        for (const Allocation& allocation : recording.allocations) write(entry_of(allocation));
        for (const Launch& launch : recording.launches) write(entry_of(launch));
        for (const HostCommand& command : recording.commands) write(entry("command", command));
    }
}

ProgramRun read_entries(std::string_view entries) {
    return refusing_damage([&] {
        ProgramRun run;
        EntryReader reader(entries);
        if (!reader.next() || !reader.is("run")) throw InputError("It has no first entry.");
        reader.read(run);
        while (reader.next()) {
            if (reader.is("process"))
                reader.read(run.processes.emplace_back());
            else if (run.processes.empty() || !reader.add_to(run.processes.back()))
                throw InputError("An entry is of an unknown type.");
        }
        if (!reader.is_at_end()) throw InputError("Its last entry is cut short.");
        for (Recording& recording : run.processes) {
            // Whatever the file says, it must not make the compiler read this machine's files.
            recording.host.is_sealed = true;
            for (Source& program : recording.programs) program.is_sealed = true;
            validate(recording);
        }
        return run;
    });
}

}  // namespace passlens
