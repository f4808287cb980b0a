#include "launch/bind_buffers.hpp"

#include <cmath>
#include <sstream>

#include "base/text.hpp"
#include "images/pictures.hpp"
#include "launch/setting_error.hpp"
#include "launch/wide_numbers.hpp"

namespace passlens {
namespace {

constexpr double max_buffer_bytes = 0x1p31;

Bytes packed(const std::vector<WideNumber>& values, Scalar type) {
    Bytes bytes(values.size() * size_of(type));
    for (size_t index = 0; index < values.size(); ++index)
        store_wide(type, values[index], &bytes[index * size_of(type)]);
    return bytes;
}

std::vector<WideNumber> mask_values(const std::vector<Stage>& stages, bool divided, Scalar type) {
    if (stages.empty()) throw InputError("There is no mask. Add a stage to the project, or give --mask.");
    const Pass pass = stages[0].pass();
    std::vector<WideNumber> values;
    for (double value : pass.mask.weights) {
        if (divided) value /= pass.divisor;
        if (!is_float(type) &&
            (value != std::rint(value) || std::abs(value) > largest_of(type) || (value < 0 && !is_signed(type))))
            throw InputError("The mask has the weight {:g}, which {} cannot hold.{}", value, name_of(type),
                             divided ? " Pass \"weights\" for the undivided mask, and \"divisor\" beside it." : "");
        values.push_back(value);
    }
    return values;
}

Layout layout_of(const BufferSpec& spec, Scalar type, size_t listed, const cv::Mat& image, const Formulas& formulas) {
    const bool is_list = !spec.count.empty() || (listed > 0 && spec.width.empty() && spec.height.empty());
    Layout layout{.type = type, .is_picture = !is_list};
    layout.channels = formulas.count_or(spec.channels, is_list ? 1 : image.channels(), 1);
    if (!spec.count.empty() && !(spec.width.empty() && spec.height.empty()))
        throw InputError("Give count, or width and height, but not both.");
    layout.width = is_list ? formulas.count_or(spec.count, (listed + layout.channels - 1) / layout.channels, 1)
                           : formulas.count_or(spec.width, image.cols, 1);
    layout.height = is_list ? 1 : formulas.count_or(spec.height, image.rows, 1);
    const double row_bytes = 1.0 * size_of(type) * layout.channels * layout.width;
    const double pitch = spec.pitch.empty() ? row_bytes : static_cast<double>(formulas.count(spec.pitch, 1));
    if (pitch < row_bytes)
        throw InputError("The pitch is {} bytes, but a row takes {}. A pitch counts bytes.", pitch, row_bytes);
    if (pitch * static_cast<double>(layout.height) > max_buffer_bytes)
        throw InputError("It takes {:.0f} MB, and the limit is 2048 MB.",
                         pitch * static_cast<double>(layout.height) / 0x1p20);
    layout.pitch = static_cast<size_t>(pitch);
    return layout;
}

void bind_image(const BufferSpec& spec, const Parameter* user, Buffer& buffer, const Formulas& formulas) {
    const bool opencl = user && user->kind == ParameterKind::image;
    const Layout& layout = buffer.layout;
    buffer.image = opencl ? user->image : ImageKind::plane;
    buffer.layers = formulas.count_or(spec.layers, 1, 1);
    buffer.normalized = !is_float(layout.type) && size_of(layout.type) <= 2 && spec.normalized.value_or(opencl);
    if (layout.channels == 3 || layout.channels > 4)
        throw InputError("An image object has 1, 2 or 4 channels, not {}. Set channels = \"rgba\" in the project.",
                         layout.channels);
    if (size_of(layout.type) > 4) throw InputError("An image object cannot hold {}.", name_of(layout.type));
    if (layout.height % buffer.layers != 0)
        throw InputError("Its {} rows do not divide into {} layers.", layout.height, buffer.layers);
    if (opencl && !spec.pitch.empty())
        throw InputError("An OpenCL image object has no pitch of its own. Remove the pitch.");
    if ((user && (user->image == ImageKind::line || user->image == ImageKind::line_buffer)) && layout.height > 1)
        throw InputError("A 1D image has one row. Give it a count.");
}

void fill_from_image(const BufferSpec& spec, Buffer& buffer, const cv::Mat& image, const Formulas& formulas) {
    const Layout& layout = buffer.layout;
    const size_t samples_a_row = image.cols * image.channels();
    const bool same_samples = !layout.is_picture || layout.width * layout.channels == samples_a_row;
    buffer.host = bytes_of_image(image, layout.type, same_samples ? image.channels() : layout.channels);
    const size_t host_row = buffer.host.size() / image.rows;
    buffer.host_rows = image.rows;
    if (spec.upload) {
        buffer.upload = at_setting(SettingKey::upload, "its upload", [&] {
            return bind_transfer(*spec.upload, buffer, host_row, buffer.host.size(), formulas);
        });
        return;
    }
    // Into a buffer of another size goes as much as fits, at its top left.
    const size_t row = layout.height == 1 && !layout.is_picture ? buffer.host.size() : host_row;
    buffer.upload = Transfer{.region = {std::min(row, layout.row_bytes()), std::min<size_t>(layout.height, image.rows)},
                             .host_pitch = row,
                             .device_pitch = layout.pitch};
}

std::array<size_t, 2> pair_of(const std::vector<Formula>& parts, std::array<size_t, 2> otherwise, size_t least,
                              const Formulas& formulas) {
    if (parts.empty()) return otherwise;
    if (parts.size() < 2 || parts.size() > 3 || (parts.size() == 3 && formulas.count(parts[2]) != least))
        throw InputError("A region or origin is [x, y].");
    return {formulas.count(parts[0], least), formulas.count(parts[1], least)};
}

}  // namespace

Transfer bind_transfer(const TransferSpec& spec, const Buffer& buffer, size_t host_row_bytes, size_t host_bytes,
                       const Formulas& formulas) {
    const Layout& layout = buffer.layout;
    const size_t unit = buffer.image ? layout.pixel_bytes() : 1;
    Transfer copy{
        pair_of(
            spec.region,
            {std::min(layout.row_bytes(), host_row_bytes) / unit, std::min(layout.height, host_bytes / host_row_bytes)},
            1, formulas),
        pair_of(spec.host_origin, {}, 0, formulas), pair_of(spec.device_origin, {}, 0, formulas),
        formulas.count_or(spec.host_pitch, host_row_bytes), formulas.count_or(spec.device_pitch, layout.pitch)};
    for (auto* pair : {&copy.region, &copy.host_origin, &copy.device_origin}) (*pair)[0] *= unit;
    // As in OpenCL, a pitch of 0 is the region's width.
    for (size_t* pitch : {&copy.host_pitch, &copy.device_pitch})
        if (*pitch == 0) *pitch = copy.region[0];
    if (buffer.image && (!spec.device_pitch.empty() || copy.device_origin[0] + copy.region[0] > layout.row_bytes()))
        throw InputError("An image object's copy counts x in pixels, of which a row has {}, and takes no device pitch.",
                         layout.width);
    return copy;
}

Buffer mask_buffer(const std::string& name, Scalar type, const std::vector<Stage>& stages) {
    Buffer buffer{{name}};
    buffer.host = packed(mask_values(stages, name == "mask", type), type);
    buffer.layout = Layout::list_of(type, buffer.host.size() / size_of(type));
    buffer.upload = whole_transfer(buffer.layout);
    return buffer;
}

Layout buffer_layout(const BufferSpec& spec, const Parameter* user, const Contents& contents,
                     const Formulas& formulas) {
    const bool numbers = spec.fill == Fill::mask || spec.fill == Fill::list;
    const Scalar usual = user && !user->fields.empty() ? user->element() : Scalar::f32;
    const Scalar type = spec.type.value_or(numbers ? usual : scalar_of_depth(contents.image.depth()));
    const size_t listed =
        spec.fill == Fill::mask ? mask_values(contents.stages, true, type).size() : spec.values.size();
    return layout_of(spec, type, listed, contents.image, formulas);
}

Buffer bind_buffer(const BufferSpec& spec, const Parameter* user, const Contents& contents, const Formulas& formulas) {
    Buffer buffer{{spec.name, buffer_layout(spec, user, contents, formulas)}};
    const Scalar type = buffer.layout.type;
    std::vector<WideNumber> values =
        spec.fill == Fill::mask ? mask_values(contents.stages, true, type) : std::vector<WideNumber>();
    for (const Formula& value : spec.values) values.push_back(number_for(type, value, formulas));

    const Layout& layout = buffer.layout;
    buffer.permission = spec.permission;
    if (spec.image2d)
        bind_image(spec, user, buffer, formulas);
    else
        buffer.normalized = !is_float(type) && spec.normalized.value_or(false);
    if (!spec.sampler.empty()) buffer.sampler = parse_sampler(spec.sampler);
    if (spec.upload && spec.fill != Fill::image)
        throw InputError("An upload copies the image, so it needs fill = \"image\".");

    if (spec.fill == Fill::image) {
        fill_from_image(spec, buffer, contents.image, formulas);
    } else if (spec.fill == Fill::zero) {
        buffer.host.resize(layout.bytes());
        buffer.upload =
            Transfer{.region = {layout.pitch, layout.height}, .host_pitch = layout.pitch, .device_pitch = layout.pitch};
    } else if (!values.empty()) {
        const size_t room = layout.width * layout.height * layout.channels;
        if (values.size() > room)
            throw InputError("It has room for {}, not {}.", counted(room, "value"), values.size());
        buffer.host = packed(values, type);
        buffer.host.resize(room * size_of(type));
        buffer.upload = whole_transfer(layout);
    }
    return buffer;
}

Sampler parse_sampler(std::string_view text) {
    static const std::map<std::string, uint32_t> addresses{{"none", Sampler::none},
                                                           {"clamp_to_edge", Sampler::clamp_to_edge},
                                                           {"clamp", Sampler::clamp},
                                                           {"repeat", Sampler::repeat},
                                                           {"mirrored_repeat", Sampler::mirrored_repeat}};
    const auto refuse = [&] {
        return InputError(
            "\"{}\" is no sampler. Write sampler(clamp_to_edge, nearest), with none, clamp, repeat or "
            "mirrored_repeat, with linear, and with normalized for coordinates from 0 to 1.",
            text);
    };
    if (!text.starts_with("sampler(") || !text.ends_with(')')) throw refuse();
    Sampler sampler;
    std::istringstream words(replaced(lower_case(text.substr(8, text.size() - 9)), ",", " "));
    for (std::string word; words >> word;) {
        if (addresses.contains(word))
            sampler.bits = (sampler.bits & ~Sampler::address_bits) | addresses.at(word);
        else if (word == "linear")
            sampler.bits = (sampler.bits & ~Sampler::nearest_bit) | Sampler::linear_bit;
        else if (word == "normalized")
            sampler.bits |= Sampler::normalized_bit;
        else if (word != "nearest")
            throw refuse();
    }
    return sampler;
}

}  // namespace passlens
