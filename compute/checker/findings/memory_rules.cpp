#include "recording/memory_rules.hpp"

#include "findings/rule_text.hpp"

namespace passlens {

RuleText text_of(MemoryRule rule) {
    switch (rule) {
    case MemoryRule::misaligned:
        return {FindingKind::misaligned,
                "Misaligned access: \"{buffer}\" is accessed at an address that is no multiple of {0}",
                "{Who} accessed {where}.", "Access it one element at a time."};
    }
    return {};
}

}  // namespace passlens
