#include "recording/memory_rules.hpp"

#include "findings/rule_text.hpp"

namespace passlens {

RuleText text_of(MemoryRule rule) {
    using enum FindingKind;
    switch (rule) {
    case MemoryRule::misaligned:
        return {misaligned, "Misaligned access: \"{buffer}\" is accessed at an address that is no multiple of {0}",
                "{Who} accessed {where} through a type that must be aligned to {0} bytes, but the address is {1} past "
                "a multiple of that. A GPU stops there, or takes other bytes.",
                "Access the elements one at a time, or with vloadn and vstoren in OpenCL. Cast a pointer to a wider "
                "type only where its offset, and the pitch of the rows, are multiples of {0} bytes."};
    case MemoryRule::aligned_by_luck:
        return {misaligned, "Unsure alignment: \"{buffer}\" is not declared as aligned to {0} bytes",
                "{Who} accessed it through a type that must be aligned to {0} bytes.",
                "The offset is right, so it works if the compiler happens to align the array. To be sure, declare it "
                "with __attribute__((aligned({0}))).",
                true};
    case MemoryRule::past_row:
        return {out_of_bounds, "Out of bounds: an index leaves dimension {2} of \"{buffer}\"",
                "{Who} used index {0} in dimension {2}, whose size is {1}, and so reached into another row.",
                "Keep that index from 0 to below {1}, or widen the dimension: a tile needs room for its halo on both "
                "sides."};
    case MemoryRule::past_member:
        return {out_of_bounds, "Out of bounds: an index leaves an array inside a struct in \"{buffer}\"",
                "{Who} used index {0} in dimension {2} of the member, whose size is {1}, and so reached what lies "
                "beside it.",
                "Keep that index from 0 to below {1}, or make the member larger."};
    case MemoryRule::past_lanes:
        return {out_of_bounds, "Out of bounds: an index leaves a vector", "{Who} used lane {0} of a vector of {1}.",
                "Keep the index from 0 to below {1}."};
    case MemoryRule::constant_written:
        return {undefined_use, "Constant memory is written: \"{buffer}\"",
                "{Who} wrote {where}, which kernels may only read.",
                "Keep what a kernel changes in global memory, or in a variable that is not const."};
    case MemoryRule::read_only_written:
        return {undefined_use, "Read-only memory is written: \"{buffer}\"",
                "{Who} wrote {where}, but the buffer was made with CL_MEM_READ_ONLY.",
                "Write to another buffer, or make this one with CL_MEM_READ_WRITE."};
    case MemoryRule::write_only_read:
        return {undefined_use, "Write-only memory is read: \"{buffer}\"",
                "{Who} read {where}, but the buffer was made with CL_MEM_WRITE_ONLY.",
                "Work the value out in a variable and store it once, as += reads too. Or make the buffer with "
                "CL_MEM_READ_WRITE."};
    case MemoryRule::restrict_aliased:
        return {undefined_use, "Aliased restrict: \"{text}\" is not the only pointer to its bytes of \"{buffer}\"",
                "Line {other_line} reaches {where} another way, and one of the two writes it. The compiler may keep an "
                "old value, or change their order.",
                "Pass different buffers, or take restrict off the pointers that share one."};
    case MemoryRule::constant_aliased:
        return {undefined_use, "Constant memory changes: the launch writes \"{buffer}\", and reads it as \"{text}\"",
                "Line {other_line} writes {where}, which this line reads through a cache that does not see writes.",
                "Pass different buffers, or declare the parameter global."};
    case MemoryRule::cached_written:
        return {undefined_use, "Read-only load of changing memory: the launch writes \"{buffer}\"",
                "Line {other_line} writes {where}, which __ldg reads through a cache that does not see writes.",
                "Use __ldg only for memory that nothing writes during the launch. Read this with a plain load."};
    case MemoryRule::image_written:
        return {undefined_use, "Texture or image changes: the launch both samples and writes \"{buffer}\"",
                "Line {other_line} writes {where}, which this line reads through a cache that does not see writes, "
                "even after a barrier.",
                "Write to another buffer, and sample that in the next launch."};
    case MemoryRule::out_of_scope:
        return {out_of_bounds, "Out of bounds: \"{buffer}\" is used after its scope has ended",
                "{Who} followed a pointer to it, but its block or function had been left.",
                "Declare the variable where it outlives the pointer, or return its value and not its address."};
    case MemoryRule::foreign_private:
        return {undefined_use, "A pointer to \"{text}\" leaves the {item} that owns it",
                "{Who} took from {where} the address of a private variable of another {item}.",
                "Each {item} has its own \"{text}\", which no other can reach. Share the value, and not its address."};
    case MemoryRule::foreign_local:
        return {undefined_use, "A pointer to \"{text}\" leaves the {group} that owns it",
                "{Who} took from {where} an address in the memory of another {group}.",
                "Each {group} has its own \"{text}\" while it runs. Hand data on through global memory."};
    }
    return {};
}

}  // namespace passlens
