#include "recording/cuda_rules.hpp"

#include "findings/rule_text.hpp"

namespace passlens {

RuleText text_of(CudaRule rule) {
    switch (rule) {
    case CudaRule::failed_assert:
        return {FindingKind::failed_assert, "Failed assertion: {text}", "{Who} found it false.",
                "On a GPU this ends the launch, and every later call fails."};
    }
    return {};
}

}  // namespace passlens
