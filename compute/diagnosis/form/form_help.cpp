#include "form/form_help.hpp"

#include <map>

namespace passlens {

std::string_view help_on(const FormRow& row) {
    if (row.place && row.place->key == SettingKey::argument)
        return "The argument: a buffer's name, mask, local(BYTES), or a formula of width, height, channels, radius, "
               "mask_width and passes";
    static const std::map<std::string_view, std::string_view> helps{
        {"kernel", "The kernel of the file that this launch runs"},
        {"global", "The range: how many work-items there are along each axis. In CUDA, the grid times the block"},
        {"local", "The size of a work-group or block along each axis. Empty leaves it to the device"},
        {"shared", "The bytes of dynamic shared memory"},
        {"repeat", "How often the host launches it, such as passes. Empty means once"},
        {"swap", "Two buffers that change places between repeats, such as a, b"},
        {"round trip", "Whether what it wrote goes to the host and back between repeats"},
        {"name", "What the launches call this buffer"},
        {"fill", "What it holds at the start: nothing, the image, zeros, the mask, or a list of values"},
        {"type", "The type of its samples, if that is not the image's"},
        {"channels", "Samples to a pixel, if that is not as in the image"},
        {"width", "In pixels, if that is not the image's"},
        {"height", "In rows, if that is not the image's"},
        {"layers", "Of an image array or a volume"},
        {"pitch", "Bytes from one row to the next, if rows are padded"},
        {"count", "How many values it has, if it is a list and no picture"},
        {"image object", "Whether it is an OpenCL image or a CUDA texture, and no plain buffer"},
        {"normalized", "Whether integers are read as numbers from 0 to 1"},
        {"CUDA sampler", "How the texture is sampled. Empty means point-sampled and clamped"},
        {"upload", "Whether the host copies all of it to the device, or a rectangle"},
        {"read-back", "Whether the host copies all of the result back, or a rectangle"},
        {"region", "The rectangle's width and height. For a buffer, the width is in bytes"},
        {"host origin", "Where the rectangle starts in the host's memory"},
        {"device origin", "Where the rectangle starts in the device's memory"},
        {"host pitch", "Bytes from one row to the next in the host's memory"},
        {"device pitch", "Bytes from one row to the next in the device's memory"},
        {"result", "The buffer that is read back and judged"},
        {"options", "For the compiler, such as -DRADIUS={radius}"},
        {"reference", "For a result that is not shaped like the image: what it should be"},
        {"waived lines", "Lines whose races you intend"}};
    const auto help = helps.find(row.label);
    return help == helps.end() ? "" : help->second;
}

}  // namespace passlens
