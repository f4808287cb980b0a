#include "guess/guess.hpp"

#include <map>
#include <regex>

#include "base/text.hpp"
#include "guess/roles.hpp"
#include "guess/texels.hpp"
#include "launch/formula.hpp"
#include "recording/cuda_limits.hpp"

namespace passlens {
namespace {

constexpr size_t usual_group_side = 16;
constexpr size_t usual_line_group = 256;
/// A grid that waits for itself must fit on the GPU at once, and a square of this side does on a large one.
constexpr size_t resident_side = 512;

std::optional<std::string> plain_formula(Role role) {
    static const std::map<Role, std::string> formulas{{Role::width, "width"},
                                                      {Role::height, "height"},
                                                      {Role::channels, "channels"},
                                                      {Role::radius, "radius"},
                                                      {Role::mask_side, "mask_width"},
                                                      {Role::mask_width, "mask_width"},
                                                      {Role::mask_height, "mask_height"},
                                                      {Role::passes, "passes"},
                                                      {Role::divisor, "divisor"},
                                                      {Role::bias, "bias"},
                                                      {Role::count, "width * height"},
                                                      {Role::size, "width * height"}};
    return formulas.contains(role) ? std::optional(formulas.at(role)) : std::nullopt;
}

/// A kernel with a fixed tile usually names its side in a macro.
size_t group_side_in(const Source& source) {
    const std::regex definition(R"((?:#\s*define\s+|-D)(\w{1,40})[ \t=]+(4|8|16|32)\b)");
    const std::string text = fmt::format("{}\n{}", fmt::join(source.options, " "), source.text);
    for (std::sregex_iterator match(text.begin(), text.end(), definition), end; match != end; ++match)
        if (number_role(match->str(1), true) == Role::group_side) return std::stoul(match->str(2));
    return usual_group_side;
}

class Guesser {
public:
    Guesser(KernelSpec start, const Source& source, const Signature& kernel, Shape image, int passes, size_t mask_side,
            Chosen chosen)
        : guess_{std::move(start)},
          source_(&source),
          kernel_(&kernel),
          image_(image),
          passes_(passes),
          mask_side_(mask_side),
          chosen_(chosen) {}

    Guess guess() {
        guess_.spec.buffers.clear();
        guess_.spec.readback.reset();
        find_buffers();
        guess_pixel_type();
        LaunchSpec launch{.name = kernel_->name};
        guess_range(launch);
        for (const Parameter& parameter : kernel_->parameters) {
            const ArgumentSpec& argument = launch.args.emplace_back(guess_argument(parameter));
            if (argument.text() == unknown_argument)
                guess_.unknown.push_back(fmt::format("{} {}", parameter.type_name, parameter.name));
            else
                guess_.lines.push_back(fmt::format("{} = {}", parameter.name, argument.text()));
        }
        guess_repeats(launch);
        guess_.spec.launches = {launch};
        return guess_;
    }

private:
    bool has_number(Role role) const {
        return std::ranges::any_of(kernel_->parameters, [&](const Parameter& parameter) {
            return parameter.kind == ParameterKind::value && number_role(parameter.name) == role;
        });
    }

    static bool is_variable_of(const Signature& kernel, const Parameter* parameter) {
        return std::ranges::any_of(kernel.variables, [&](const Parameter& variable) { return &variable == parameter; });
    }

    /// Names decide first. What the kernel reads and writes settles the rest.
    void find_buffers() {
        std::vector<const Parameter*> left;
        for (const auto* list : {&kernel_->parameters, &kernel_->variables})
            for (const Parameter& parameter : *list)
                if (parameter.takes_buffer()) left.push_back(&parameter);
        const auto take = [&](const Parameter*& into, const auto& fits) {
            const auto found = std::ranges::find_if(left, [&](const Parameter* parameter) { return fits(*parameter); });
            if (into || found == left.end()) return;
            into = *found;
            left.erase(found);
        };
        take(output_, [](const Parameter& p) { return buffer_role(p.name) == Role::output && !p.is_const; });
        take(mask_, [](const Parameter& p) {
            return buffer_role(p.name) == Role::mask && !p.written && p.kind == ParameterKind::buffer;
        });
        take(input_, [](const Parameter& p) { return buffer_role(p.name) == Role::input && (p.read || !p.written); });
        take(output_, [](const Parameter& p) { return p.written; });
        take(input_, [](const Parameter& p) { return p.read && !p.in_constant_memory; });
        take(mask_, [](const Parameter& p) { return !p.written && p.in_constant_memory; });
        if (!input_ && output_ && output_->read) std::swap(input_, output_);

        if (input_) add_buffer(*input_, Fill::image);
        if (output_) add_buffer(*output_, Fill::none);
        if (mask_ && is_variable_of(*kernel_, mask_)) add_buffer(*mask_, Fill::mask);
        for (const Parameter* other : left)
            if (other->written || other->kind == ParameterKind::texture)
                add_buffer(*other, other->written ? Fill::none : Fill::image);
            else if (is_variable_of(*kernel_, other))
                guess_.unknown.push_back(fmt::format("{} {}", other->type_name, other->name));
        guess_.needs_mask = mask_ != nullptr;
    }

    void add_buffer(const Parameter& parameter, Fill fill) {
        const bool flat_texture = parameter.kind == ParameterKind::texture && parameter.image == ImageKind::line;
        BufferSpec buffer{
            .name = parameter.name, .fill = fill, .image2d = parameter.kind != ParameterKind::buffer && !flat_texture};
        const Texels texels = parameter.kind == ParameterKind::image
                                  ? guess_texels(*source_, *kernel_, parameter, input_)
                                  : Texels::reals;
        if (texels != Texels::reals) buffer.normalized = false;
        if (texels == Texels::signed_integers) buffer.type = Scalar::i32;
        // A texture object has no type, but one that is fetched as floats must give them.
        if (parameter.kind == ParameterKind::texture && parameter.fields.empty() && parameter.is_const)
            fit_to_fetches(buffer);
        if (fill != Fill::mask && !parameter.fields.empty()) buffer.type = parameter.element();
        guess_.spec.buffers.push_back(buffer);
        guess_.lines.push_back(fmt::format("{} holds {}", parameter.name,
                                           fill == Fill::image  ? "the image"
                                           : fill == Fill::mask ? "the mask"
                                                                : "nothing at first"));
    }

    void fit_to_fetches(BufferSpec& buffer) const {
        const auto type_in = [&](const std::string& name) {
            std::smatch found;
            std::regex_search(source_->text, found,
                              std::regex(R"(\btex[123]D\w{0,9}\s{0,9}<([\w ]{1,40})>\s{0,9}\(\s{0,80})" + name));
            return found.str(1);
        };
        const std::string own = type_in(buffer.name + "\\b");
        const std::string type = own.empty() ? type_in("") : own;
        if (type.find("float") != std::string::npos)
            buffer.normalized = true;
        else if (std::regex_search(type, std::regex("char|int|short")))
            buffer.type = Scalar::u8;
    }

    /// What a pixel's type says, if it says anything.
    Channels channels_for(const Parameter* typed) const {
        const size_t lanes = typed ? typed->fields.size() : 0;
        if (lanes == 3 && typed->bytes == 3 * size_of(typed->element())) return Channels::rgb;
        if (lanes >= 3 || (!typed && image_.channels > 1)) return Channels::rgba;
        return lanes == 1 && !has_number(Role::channels) ? Channels::gray : Channels::keep;
    }

    /// A vector or an image object has its own number of channels, whatever the picture was told to have.
    void fit_buffers_to(int channels) {
        if (channels == image_.channels) return;
        for (BufferSpec& buffer : guess_.spec.buffers)
            if (buffer.fill != Fill::mask) buffer.channels = std::to_string(channels);
        guess_.lines.push_back(fmt::format("the buffers have {} channels, as the kernel's types do", channels));
    }

    void guess_pixel_type() {
        const Parameter* typed = input_ && !input_->fields.empty()     ? input_
                                 : output_ && !output_->fields.empty() ? output_
                                                                       : nullptr;
        const Channels wanted = channels_for(typed);
        guess_.channels = chosen_.channels.value_or(wanted);
        if (chosen_.channels && (wanted == Channels::rgb || wanted == Channels::rgba))
            fit_buffers_to(wanted == Channels::rgb ? 3 : 4);

        if (chosen_.depth) {
            guess_.depth = *chosen_.depth;
        } else if (typed) {
            const Scalar type = typed->element();
            guess_.depth = is_float(type) ? Depth::f32 : type == Scalar::u16 ? Depth::u16 : Depth::u8;
        }
        const Scalar usual = guess_.depth == Depth::f32   ? Scalar::f32
                             : guess_.depth == Depth::u16 ? Scalar::u16
                                                          : Scalar::u8;
        // A kept depth changes with the image, so there the buffers' types stay written out.
        for (BufferSpec& buffer : guess_.spec.buffers)
            if (buffer.type == usual && guess_.depth != Depth::keep) buffer.type.reset();
        guess_.lines.push_back(fmt::format("channels = {}{}, depth = {}{}{}", name_of(guess_.channels),
                                           chosen_.channels ? " as given" : "", name_of(guess_.depth),
                                           chosen_.depth ? " as given" : "",
                                           guess_.depth == Depth::f32 ? " (from 0 to 1)" : ""));
    }

    /// A kernel that ignores its group gets the exact range, since it may have no test for the image's edge.
    void guess_range(LaunchSpec& launch) {
        const bool line = kernel_->dimensions == 1;
        const auto& required = kernel_->required_group;
        const bool grouped = kernel_->uses_groups || !required.empty();
        const size_t side = group_side_in(*source_);
        group_ = !required.empty() ? required
                 : line            ? std::vector<size_t>{usual_line_group, 1, 1}
                                   : std::vector<size_t>{side, side, 1};
        // Rows are given up first, so that a warp still reads neighbours.
        for (const size_t most = kernel_->max_group_items; most > 0 && group_[0] * group_[1] > most;)
            group_[1] > 1 ? group_[1] /= 2 : group_[0] = most;
        std::vector<std::string> sizes =
            line ? std::vector<std::string>{"width * height"} : std::vector<std::string>{"width", "height", "channels"};
        for (size_t axis = 0; kernel_->waits_for_grid && axis < (line ? 1U : 2U); ++axis)
            sizes[axis] = fmt::format("min({}, {})", sizes[axis], line ? resident_side * resident_side : resident_side);
        for (int axis = 0; axis < kernel_->dimensions; ++axis) {
            launch.global.push_back(
                grouped && group_[axis] > 1 ? fmt::format("round_up({}, {})", sizes[axis], group_[axis]) : sizes[axis]);
            if (grouped) launch.local.push_back(std::to_string(group_[axis]));
        }
        guess_.lines.push_back(fmt::format("global = [{}]", fmt::join(launch.global, ", ")));
        if (grouped) guess_.lines.push_back(fmt::format("local = [{}]", fmt::join(launch.local, ", ")));
        if (!kernel_->uses_dynamic_shared) return;
        const size_t element = guess_.channels == Channels::gray ? 4 : 16;
        launch.shared = tile_bytes(element);
        if (element * (group_[0] + mask_side_ - 1) * (line ? 1 : group_[1] + mask_side_ - 1) >
            cuda_limits::static_shared_bytes)
            launch.shared = std::to_string(cuda_limits::static_shared_bytes);
        guess_.lines.push_back("shared = " + launch.shared);
    }

    std::string tile_side(int axis) {
        guess_.needs_mask = true;
        return fmt::format("{} + 2 * radius", group_[axis]);
    }

    std::string tile_bytes(size_t element) {
        if (kernel_->dimensions == 1) return fmt::format("{} * ({})", element, tile_side(0));
        return fmt::format("{} * ({}) * ({})", element, tile_side(0), tile_side(1));
    }

    /// A pitch counts bytes, unless the pointer is to something wider and the source never makes bytes of it.
    std::string pitch_of(const Parameter& parameter, Role role) const {
        const bool of_output =
            output_ &&
            (!input_ || buffer_role(std::regex_replace(lower_case(parameter.name), std::regex("pitch|step|stride"),
                                                       "")) == Role::output);
        const Parameter* buffer = of_output ? output_ : input_;
        if (!buffer) return std::string(unknown_argument);
        const bool in_bytes = role == Role::byte_pitch || buffer->bytes <= 1 ||
                              (role == Role::pitch &&
                               std::regex_search(source_->text, std::regex(R"((char|uint8_t)\s*\*\s*[)>]|sizeof)")));
        return in_bytes ? buffer->name + "_pitch" : fmt::format("{}_pitch / {}", buffer->name, buffer->bytes);
    }

    ArgumentSpec guess_number(const Parameter& parameter) {
        const auto role = number_role(parameter.name);
        if (role == Role::size && parameter.fields.size() == 2) return {{"width", "height"}, true};
        if (!role || parameter.fields.size() != 1) return {{std::string(unknown_argument)}};
        if (role == Role::tile_width || role == Role::tile_height)
            return {{tile_side(role == Role::tile_width ? 0 : 1)}};
        if (role == Role::pitch || role == Role::byte_pitch || role == Role::element_pitch)
            return {{pitch_of(parameter, *role)}};
        // Beside a width, a lone "size" or "n" is the mask's.
        const bool is_mask_side =
            (role == Role::size || role == Role::count) && has_number(Role::width) && has_number(Role::height);
        const std::string formula = *plain_formula(is_mask_side ? Role::mask_side : *role);
        guess_.needs_mask |=
            formula.starts_with("mask") || formula == "radius" || formula == "divisor" || formula == "bias";
        return {{formula}};
    }

    ArgumentSpec guess_argument(const Parameter& parameter) {
        if (parameter.kind == ParameterKind::value) return guess_number(parameter);
        if (parameter.kind == ParameterKind::sampler) return {{"sampler(clamp_to_edge, nearest)"}};
        if (parameter.kind == ParameterKind::local) return {{fmt::format("local({})", tile_bytes(parameter.bytes))}};
        if (&parameter == mask_)
            return {{!is_float(parameter.element()) || has_number(Role::divisor) ? "weights" : "mask"}};
        const bool declared = std::ranges::count(guess_.spec.buffers, parameter.name, &BufferSpec::name) > 0;
        return {{declared ? parameter.name : std::string(unknown_argument)}};
    }

    /// A kernel that writes its input as well as its output does its own passes, back and forth between the two.
    void guess_repeats(LaunchSpec& launch) {
        if (!input_ && !output_)
            throw InputError("The kernel \"{}\" has no buffer that could hold a picture.", kernel_->name);
        const bool fused = input_ && output_ && input_->written;
        guess_.spec.result = !output_ || (fused && passes_ % 2 == 0) ? input_->name : output_->name;
        guess_.lines.push_back("result = " + guess_.spec.result);
        if (fused || has_number(Role::passes) || !input_) return;
        const auto& buffers = guess_.spec.buffers;
        if (output_ && (buffers[0].type != buffers[1].type || buffers[0].image2d != buffers[1].image2d)) return;
        launch.repeat = "passes";
        if (output_) launch.swap = {input_->name, output_->name};
        guess_.lines.push_back(output_ ? fmt::format("a launch a pass, swapping {} and {}", input_->name, output_->name)
                                       : "a launch a pass");
    }

    Guess guess_;
    const Source* source_;
    const Signature* kernel_;
    Shape image_;
    int passes_;
    size_t mask_side_;
    Chosen chosen_;
    const Parameter *input_ = nullptr, *output_ = nullptr, *mask_ = nullptr;
    std::vector<size_t> group_;
};

}  // namespace

Guess guess_launch(KernelSpec start, const Source& source, const Signature& kernel, Shape image,
                   const std::vector<Stage>& stages, Chosen chosen) {
    int passes = stages.empty() ? 1 : 0;
    for (const Stage& stage : stages) passes += stage.active_passes();
    const auto mask_side = static_cast<size_t>(2 * Formulas(image, stages).count(stages.empty() ? "1" : "radius") + 1);
    return Guesser(std::move(start), source, kernel, image, passes, mask_side, chosen).guess();
}

std::optional<std::string> guess_macro(const std::string& name) {
    const auto role = number_role(name, true);
    if (role == Role::group_side) return fmt::format("-D{}={}", name, usual_group_side);
    const auto formula = role && role != Role::size && role != Role::count ? plain_formula(*role) : std::nullopt;
    return formula ? std::optional(fmt::format("-D{}={{{}}}", name, *formula)) : std::nullopt;
}

}  // namespace passlens
