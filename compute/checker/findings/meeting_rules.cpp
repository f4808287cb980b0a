#include "recording/meeting_rules.hpp"

#include "findings/rule_text.hpp"

namespace passlens {

RuleText text_of(MeetingRule rule) {
    switch (rule) {
    case MeetingRule::uneven_arguments:
        return {FindingKind::undefined_use, "Undefined use: the {item}s of a {group} give it different arguments",
                "{Who} gave {0}, and {other} gave {1}.", "Give it values that are the same for the whole {group}."};
    }
    return {};
}

}  // namespace passlens
