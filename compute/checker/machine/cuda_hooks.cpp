#include "machine/cuda_hooks.hpp"

#include "machine/machine.hpp"
#include "recording/cuda_rules.hpp"

namespace passlens {

int surface_info(const Machine& machine, uint64_t handle, int what) {
    const Allocation* surface = machine.region(abi::region_of(handle)).allocation;
    if (!surface) throw Incomplete("The kernel uses a surface that is bound to no buffer.");
    const Layout& layout = surface->layout;
    const std::array answers{layout.row_bytes(), layout.pitch, layout.height / surface->layers, surface->layers};
    return static_cast<int>(answers.at(what));
}

void check_texture_fetch(Machine& machine, uint64_t handle, int sampler, int as) {
    const Allocation* texture = machine.region(abi::region_of(handle)).allocation;
    if (!texture) return;
    const auto report = [&](CudaRule rule, std::string_view text = {}) {
        machine.tell_breach(
            {.rule = rule, .site = machine.registers().site, .region_id = abi::region_of(handle), .text = text});
    };
    const bool gives_floats = is_float(texture->layout.type) || texture->normalized || as == abi::as_normalized;
    if (gives_floats != (as != abi::as_integer))
        report(CudaRule::texel_type,
               gives_floats ? "floats, but is read as integers" : "integers, but is read as floats");
    if (sampler == abi::linear_fetch) return;
    const Sampler own = texture->sampler;
    if (own.is_linear() && !gives_floats && as == abi::as_integer) report(CudaRule::filtered_integers);
    if (!own.is_normalized() && (own.address() == Sampler::repeat || own.address() == Sampler::mirrored_repeat))
        report(CudaRule::wrap_without_normalising);
}

}  // namespace passlens
