#include "recording/host_rules.hpp"

#include "findings/rule_text.hpp"

namespace passlens {

RuleText text_of(HostRule rule) {
    switch (rule) {
    case HostRule::refused_call:
        return {FindingKind::refused_call, "Refused call: {buffer} fails", "{text}",
                "Nothing that it should have done was done. Mend the call, and test what every call returns."};
    case HostRule::unordered_commands:
        return {FindingKind::unordered_commands,
                "Unordered commands: two touch \"{buffer}\" with nothing to order them",
                "{text} Both touch byte {2}; they are commands {0} and {1}.",
                "Put both in one in-order queue or stream, or make the later wait for an event of the earlier."};
    case HostRule::unwritten_read_back:
        return {FindingKind::unwritten_output,
                "Unwritten output: part of \"{buffer}\" goes to the host, but nothing wrote it",
                "{0} of the {1} bytes were never written. The first is byte {2}.",
                "Check that the launch covers the last rows and columns: round its range up, and test the index in the "
                "kernel."};
    }
    return {};
}

}  // namespace passlens
