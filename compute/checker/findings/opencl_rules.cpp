#include "recording/opencl_rules.hpp"

#include "findings/rule_text.hpp"

namespace passlens {

RuleText text_of(OpenClRule rule) {
    constexpr FindingKind undefined = FindingKind::undefined_use;
    switch (rule) {
    case OpenClRule::crossed_bounds:
        return {undefined, "Undefined use: clamp's lower bound is above its upper one", "{Who} called it so.",
                "The order is clamp(value, low, high). If the range can be empty, test for that first."};
    case OpenClRule::crossed_edges:
        return {
            undefined, "Undefined use: smoothstep's edges do not rise",
            "{Who} passed a first edge that is not below the second, or a NaN.",
            "The order is smoothstep(low, high, value). For a falling step, write 1 - smoothstep(low, high, value)."};
    case OpenClRule::mix_outside:
        return {
            undefined, "mix is given a share outside 0 to 1", "{Who} called it so.",
            "OpenCL leaves that undefined, but devices work out x + (y - x) * a all the same. To be sure, write that.",
            true};
    case OpenClRule::over_24_bits:
        return {
            undefined, "Undefined use: a factor of mul24 or mad24 does not fit 24 bits",
            "{Who} passed one. Some devices drop its high bits and others keep them, and here the two products differ.",
            "Multiply with *."};
    case OpenClRule::argument_too_large:
        return {undefined, "Undefined use: the argument is too large for a half_ or fast_ function",
                "{Who} passed an angle beyond 65536, or a vector whose squares overflow.",
                "Use the function without half_ or fast_ in its name."};
    case OpenClRule::bits_outside:
        return {undefined, "Undefined use: a bit field leaves its number",
                "{Who} named a field that ends at bit {0}, of {1}.",
                "Keep offset + count within the bits of the type."};
    case OpenClRule::wrong_space:
        return {undefined, "Undefined use: a generic pointer is cast to an address space that it does not point into",
                "{Who} cast it.", "Keep it generic, or use to_global or to_local, which give NULL for another space."};
    case OpenClRule::private_atomic:
        return {undefined, "Undefined use: an atomic function works on private memory", "{Who} called it so.",
                "No other work-item sees a private variable. Make it local or global, or use plain arithmetic."};
    case OpenClRule::wrong_failure_order:
        return {undefined, "Undefined use: a compare-and-exchange has a stronger order for failure than for success",
                "{Who} called it so.",
                "Pass memory_order_relaxed for failure, or make the order for success as strong."};
    case OpenClRule::wrong_fence_flags:
        return {undefined, "Undefined use: a fence's flags name no memory", "{Who} passed {0}.",
                "Pass CLK_LOCAL_MEM_FENCE, CLK_GLOBAL_MEM_FENCE or CLK_IMAGE_MEM_FENCE, or several joined by |."};
    case OpenClRule::item_scope:
        return {undefined, "Undefined use: memory_scope_work_item is only for a fence on images",
                "{Who} used it for something else.", "Use memory_scope_work_group or memory_scope_device."};
    case OpenClRule::no_such_source:
        return {undefined, "Undefined use: a value is taken from a work-item that does not exist",
                "{Who} named number {0}, but there are {1}.",
                "Keep it below get_sub_group_size(), or get_local_size() for a group. The last one may be smaller than "
                "the rest."};
    case OpenClRule::wrong_cluster:
        return {undefined, "Undefined use: a cluster's size does not fit the sub-group",
                "{Who} asked for clusters of {0}.", "Use a power of two, up to {1}."};
    case OpenClRule::empty_ballot:
        return {undefined, "Undefined use: the first or last vote is sought in a ballot with none",
                "{Who} called it so.", "Test sub_group_ballot_bit_count first."};
    case OpenClRule::uneven_argument:
        return {undefined, "Undefined use: an argument differs within a sub-group",
                "{Who} passed another value than its neighbours.",
                "Pass the same block address, rotation or ballot in every work-item of the sub-group."};
    case OpenClRule::misaligned_block:
        return {FindingKind::misaligned, "Misaligned: a sub-group's block does not start at a multiple of {0} bytes",
                "{Who} passed such an address.",
                "Start the block at one, or let each work-item access its own element."};
    case OpenClRule::partial_block:
        return {undefined, "Undefined use: a block is read or written by a part of a sub-group",
                "{Who} is in a sub-group of {0}, where a whole one has {1}.",
                "Make the group's size a multiple of {1}."};
    case OpenClRule::zero_stride:
        return {undefined, "Undefined use: a strided copy has a stride of 0", "{Who} passed it.",
                "The stride counts elements, and 1 leaves no gaps. To repeat one value, store it in a loop."};
    case OpenClRule::wrong_read_type:
        return {undefined, "Undefined use: \"{buffer}\" is read with the wrong function for its type",
                "{Who} read it, and it holds {text}.",
                "Use that function, or give the image another type. In a project, normalized = false keeps integers as "
                "they are."};
    case OpenClRule::wrong_write_type:
        return {undefined, "Undefined use: \"{buffer}\" is written with the wrong function for its type",
                "{Who} wrote it, and it holds {text}.",
                "Use that function, or give the image another type. In a project, normalized = true takes floats from "
                "0 to 1."};
    case OpenClRule::repeat_unnormalised:
        return {undefined,
                "Undefined use: \"{buffer}\" is read through a sampler that repeats, with coordinates in pixels",
                "{Who} read it so.",
                "CLK_ADDRESS_REPEAT and CLK_ADDRESS_MIRRORED_REPEAT need CLK_NORMALIZED_COORDS_TRUE and floats: (x + "
                "0.5f) / width. "
                "Or wrap the coordinates yourself."};
    case OpenClRule::whole_coordinates:
        return {undefined, "Undefined use: \"{buffer}\" is read at integer coordinates through a sampler with {text}",
                "{Who} read it so.",
                "Integer coordinates need CLK_NORMALIZED_COORDS_FALSE and CLK_FILTER_NEAREST. Change the sampler, or "
                "pass floats, "
                "with a pixel's centre at x + 0.5f."};
    case OpenClRule::filtered_integers:
        return {undefined, "Undefined use: integers are read from \"{buffer}\" through a linear sampler",
                "{Who} read it so.",
                "read_imagei and read_imageui need CLK_FILTER_NEAREST. To blend pixels, use read_imagef on a "
                "normalised image."};
    case OpenClRule::coordinate_not_finite:
        return {undefined, "Undefined use: \"{buffer}\" is read at a coordinate that is infinite or NaN",
                "{Who} read it so.",
                "No addressing mode covers that. Look for a division by zero, or test with isfinite first."};
    case OpenClRule::filtered_not_finite:
        return {undefined, "A linear sampler blends an infinite or NaN pixel of \"{buffer}\"", "{Who} read it so.",
                "Devices differ in what that gives, but the cause lies in the image and not in the kernel.", true};
    case OpenClRule::unfenced_image_read:
        return {undefined,
                "Undefined use: a pixel of \"{buffer}\" is written and then read, with no image fence between",
                "{Who} read pixel ({0}, {1}), and may get the old value.",
                "Put barrier(CLK_IMAGE_MEM_FENCE) between the two; or, for a work-item's own write, "
                "atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel, memory_scope_work_item)."};
    case OpenClRule::invalid_format:
        return {undefined, "Undefined use: OpenCL's printf has no format {text}", "{Who} printed with it.",
                "Write %d for an int, %ld for a long, %f for a float, %v4hlf for a float4 and %% for a percent sign. A "
                "width cannot be *."};
    case OpenClRule::missing_print_argument:
        return {undefined, "Undefined use: printf has no argument left for {text}", "{Who} printed with it.",
                "Pass one argument for each format."};
    case OpenClRule::wrong_print_argument:
        return {undefined, "Undefined use: printf's argument {0} does not fit {text}", "{Who} printed with it.",
                "Write %d for an int, %ld for a long, %lu for a size_t such as get_global_id(0), %f for a float and "
                "%v4hlf for a float4."};
    }
    return {};
}

}  // namespace passlens
