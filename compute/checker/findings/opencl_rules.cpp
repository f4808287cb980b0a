#include "recording/opencl_rules.hpp"

#include "findings/rule_text.hpp"

namespace passlens {

RuleText text_of(OpenClRule rule) {
    switch (rule) {
    case OpenClRule::crossed_bounds:
        return {FindingKind::undefined_use, "Undefined use: the lower bound is above the upper one",
                "{Who} called it so.", "Exchange the bounds."};
    }
    return {};
}

}  // namespace passlens
