#include "recording/opencl_rules.hpp"

#include "findings/rule_text.hpp"

namespace passlens {
namespace {

constexpr FindingKind undefined_in_opencl = FindingKind::undefined_use;

constexpr std::pair<OpenClRule, RuleText> opencl_texts[] = {
    {OpenClRule::crossed_bounds,
     {undefined_in_opencl, "Undefined use: clamp's lower bound is above its upper one", "{Who} called it so.",
      "The order is clamp(value, low, high). If the range can be empty, test for that first."}},
    {OpenClRule::crossed_edges,
     {undefined_in_opencl, "Undefined use: smoothstep's edges do not rise",
      "{Who} passed a first edge that is not below the second, or a NaN.",
      "The order is smoothstep(low, high, value). For a falling step, write 1 - smoothstep(low, high, value)."}},
    {OpenClRule::mix_outside,
     {undefined_in_opencl, "mix is given a share outside 0 to 1", "{Who} called it so.",
      "OpenCL leaves that undefined, but devices work out x + (y - x) * a all the same. To be sure, write that.",
      true}},
    {OpenClRule::over_24_bits,
     {undefined_in_opencl, "Undefined use: a factor of mul24 or mad24 does not fit 24 bits",
      "{Who} passed one. Some devices drop its high bits and others keep them, and here the two products differ.",
      "Multiply with *."}},
    {OpenClRule::argument_too_large,
     {undefined_in_opencl, "Undefined use: the argument is too large for a half_ or fast_ function",
      "{Who} passed an angle beyond 65536, or a vector whose squares overflow.",
      "Use the function without half_ or fast_ in its name."}},
    {OpenClRule::bits_outside,
     {undefined_in_opencl, "Undefined use: a bit field leaves its number",
      "{Who} named a field that ends at bit {0}, of {1}.", "Keep offset + count within the bits of the type."}},
    {OpenClRule::wrong_space,
     {undefined_in_opencl, "Undefined use: a generic pointer is cast to an address space that it does not point into",
      "{Who} cast it.", "Keep it generic, or use to_global or to_local, which give NULL for another space."}},
    {OpenClRule::private_atomic,
     {undefined_in_opencl, "Undefined use: an atomic function works on private memory", "{Who} called it so.",
      "No other work-item sees a private variable. Make it local or global, or use plain arithmetic."}},
    {OpenClRule::wrong_failure_order,
     {undefined_in_opencl, "Undefined use: a compare-and-exchange has a stronger order for failure than for success",
      "{Who} called it so.", "Pass memory_order_relaxed for failure, or make the order for success as strong."}},
    {OpenClRule::wrong_fence_flags,
     {undefined_in_opencl, "Undefined use: a fence's flags name no memory", "{Who} passed {0}.",
      "Pass CLK_LOCAL_MEM_FENCE, CLK_GLOBAL_MEM_FENCE or CLK_IMAGE_MEM_FENCE, or several joined by |."}},
    {OpenClRule::item_scope,
     {undefined_in_opencl, "Undefined use: memory_scope_work_item is only for a fence on images",
      "{Who} used it for something else.", "Use memory_scope_work_group or memory_scope_device."}},
    {OpenClRule::no_such_source,
     {undefined_in_opencl, "Undefined use: a value is taken from a work-item that does not exist",
      "{Who} named number {0}, but there are {1}.",
      "Keep it below get_sub_group_size(), or get_local_size() for a group. The last one may be smaller than "
      "the rest."}},
    {OpenClRule::wrong_cluster,
     {undefined_in_opencl, "Undefined use: a cluster's size does not fit the sub-group",
      "{Who} asked for clusters of {0}.", "Use a power of two, up to {1}."}},
    {OpenClRule::empty_ballot,
     {undefined_in_opencl, "Undefined use: the first or last vote is sought in a ballot with none",
      "{Who} called it so.", "Test sub_group_ballot_bit_count first."}},
    {OpenClRule::uneven_argument,
     {undefined_in_opencl, "Undefined use: an argument differs within a sub-group",
      "{Who} passed another value than its neighbours.",
      "Pass the same block address, rotation or ballot in every work-item of the sub-group."}},
    {OpenClRule::misaligned_block,
     {FindingKind::misaligned, "Misaligned: a sub-group's block does not start at a multiple of {0} bytes",
      "{Who} passed such an address.", "Start the block at one, or let each work-item access its own element."}},
    {OpenClRule::partial_block,
     {undefined_in_opencl, "Undefined use: a block is read or written by a part of a sub-group",
      "{Who} is in a sub-group of {0}, where a whole one has {1}.", "Make the group's size a multiple of {1}."}},
    {OpenClRule::zero_stride,
     {undefined_in_opencl, "Undefined use: a strided copy has a stride of 0", "{Who} passed it.",
      "The stride counts elements, and 1 leaves no gaps. To repeat one value, store it in a loop."}},
    {OpenClRule::wrong_read_type,
     {undefined_in_opencl, "Undefined use: \"{buffer}\" is read with the wrong function for its type",
      "{Who} read it, and it holds {text}.",
      "Use that function, or give the image another type. In a project, normalized = false keeps integers as "
      "they are."}},
    {OpenClRule::wrong_write_type,
     {undefined_in_opencl, "Undefined use: \"{buffer}\" is written with the wrong function for its type",
      "{Who} wrote it, and it holds {text}.",
      "Use that function, or give the image another type. In a project, normalized = true takes floats from "
      "0 to 1."}},
    {OpenClRule::repeat_unnormalised,
     {undefined_in_opencl,
      "Undefined use: \"{buffer}\" is read through a sampler that repeats, with coordinates in pixels",
      "{Who} read it so.",
      "CLK_ADDRESS_REPEAT and CLK_ADDRESS_MIRRORED_REPEAT need CLK_NORMALIZED_COORDS_TRUE and floats: (x + "
      "0.5f) / width. "
      "Or wrap the coordinates yourself."}},
    {OpenClRule::whole_coordinates,
     {undefined_in_opencl, "Undefined use: \"{buffer}\" is read at integer coordinates through a sampler with {text}",
      "{Who} read it so.",
      "Integer coordinates need CLK_NORMALIZED_COORDS_FALSE and CLK_FILTER_NEAREST. Change the sampler, or "
      "pass floats, "
      "with a pixel's centre at x + 0.5f."}},
    {OpenClRule::filtered_integers,
     {undefined_in_opencl, "Undefined use: integers are read from \"{buffer}\" through a linear sampler",
      "{Who} read it so.",
      "read_imagei and read_imageui need CLK_FILTER_NEAREST. To blend pixels, use read_imagef on a "
      "normalised image."}},
    {OpenClRule::coordinate_not_finite,
     {undefined_in_opencl, "Undefined use: \"{buffer}\" is read at a coordinate that is infinite or NaN",
      "{Who} read it so.",
      "No addressing mode covers that. Look for a division by zero, or test with isfinite first."}},
    {OpenClRule::filtered_not_finite,
     {undefined_in_opencl, "A linear sampler blends an infinite or NaN pixel of \"{buffer}\"", "{Who} read it so.",
      "Devices differ in what that gives, but the cause lies in the image and not in the kernel.", true}},
    {OpenClRule::unfenced_image_read,
     {undefined_in_opencl,
      "Undefined use: a pixel of \"{buffer}\" is written and then read, with no image fence between",
      "{Who} read pixel ({0}, {1}), and may get the old value.",
      "Put barrier(CLK_IMAGE_MEM_FENCE) between the two; or, for a work-item's own write, "
      "atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel, memory_scope_work_item)."}},
    {OpenClRule::invalid_format,
     {undefined_in_opencl, "Undefined use: OpenCL's printf has no format {text}", "{Who} printed with it.",
      "Write %d for an int, %ld for a long, %f for a float, %v4hlf for a float4 and %% for a percent sign. A "
      "width cannot be *."}},
    {OpenClRule::missing_print_argument,
     {undefined_in_opencl, "Undefined use: printf has no argument left for {text}", "{Who} printed with it.",
      "Pass one argument for each format."}},
    {OpenClRule::wrong_print_argument,
     {undefined_in_opencl, "Undefined use: printf's argument {0} does not fit {text}", "{Who} printed with it.",
      "Write %d for an int, %ld for a long, %lu for a size_t such as get_global_id(0), %f for a float and "
      "%v4hlf for a float4."}}};
static_assert(std::size(opencl_texts) == static_cast<size_t>(OpenClRule::wrong_print_argument) + 1);

}  // namespace

RuleText text_of(OpenClRule rule) {
    for (const auto& [known, text] : opencl_texts)
        if (known == rule) return text;
    return {};
}

}  // namespace passlens
