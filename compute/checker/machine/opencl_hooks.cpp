#include "machine/opencl_hooks.hpp"

#include "machine/image_rules.hpp"
#include "machine/machine.hpp"
#include "machine/spaces.hpp"

namespace passlens {
namespace {

void touch_texel(abi::Registers* context, uint64_t image, int x, int y, int z, int is_write) {
    check_texel_order(*context->machine, image, {x, y, z}, is_write != 0);
}

void fence_images(abi::Registers* context) {
    context->machine->image_writes().fence(context->machine->item_index());
}

void expect_texel(abi::Registers* context, uint64_t image, int as) {
    check_image_write(*context->machine, image, as);
}

int ask_space(abi::Registers* context, uint64_t address) {
    return static_cast<int>(space_of_pointer(*context->machine, address));
}

void add_printed_type(abi::Registers* context, uint32_t kind, uint32_t bytes, uint32_t lanes) {
    context->machine->printer().add_type({static_cast<PrintedKind>(kind), bytes, lanes});
}

}  // namespace

std::map<std::string, void*> opencl_hooks() {
    return {{"__replay_touch_texel", reinterpret_cast<void*>(touch_texel)},
            {"__replay_fence_images", reinterpret_cast<void*>(fence_images)},
            {"__replay_expect_texel", reinterpret_cast<void*>(expect_texel)},
            {"__replay_generic_space", reinterpret_cast<void*>(ask_space)},
            {"__replay_print_type", reinterpret_cast<void*>(add_printed_type)}};
}

}  // namespace passlens
