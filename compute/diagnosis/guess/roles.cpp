#include "guess/roles.hpp"

#include <regex>
#include <span>

#include "base/text.hpp"

namespace passlens {
namespace {

struct Rule {
    Role role;
    const char* pattern;
};

/// "d_inputImage" and "INPUT_IMAGE" both become "inputimage".
std::string bare(std::string_view name) {
    if (name.size() > 2 && name[1] == '_' && std::string_view("dgpc").find(name[0]) != std::string_view::npos)
        name.remove_prefix(2);
    return replaced(lower_case(name), "_", "");
}

std::optional<Role> first_match(std::span<const Rule> rules, const std::string& name) {
    for (const Rule& rule : rules)
        if (std::regex_match(name, std::regex(rule.pattern))) return rule.role;
    return std::nullopt;
}

constexpr Rule buffer_rules[] = {
    {Role::output, "(dev|p)?(in2|b|to|o|odata|.*(out|output|dst|dest|target|result|filtered|blurred).*)"},
    {Role::mask, "k|m|f|h|w|.*(mask|filter|kern|weight|coef|tap|stencil).*"},
    {Role::input, "(dev|p)?(a|i|from|idata|in.*|.*(in|input|src|source|image|img|pixels|data|tex).*)"},
};

constexpr Rule number_rules[] = {
    {Role::radius, "r|.*rad(ius)?|half.*|.*(halo|apron|padding).*|.*halfsize|.*halfwidth"},
    {Role::mask_width, "[kmf]w|(mask|filter|kernel|kern|k)(width|w|cols|sizex)"},
    {Role::mask_height, "[kmf]h|(mask|filter|kernel|kern|k)(height|h|rows|sizey)"},
    {Role::mask_side, "k|[kmf]s|(mask|filter|kernel|kern|window|k|f)(size|dim|len|length|side|diameter)|diameter"},
    {Role::tile_width, "(local|tile|shared|lmem|smem)(width|w|cols|x|size)"},
    {Role::tile_height, "(local|tile|shared|lmem|smem)(height|h|rows|y)"},
    {Role::byte_pitch, ".*(pitch|step|stride).*bytes?|bytesperrow|rowbytes"},
    {Role::passes, "(n|num)?(passes|iterations|iters|repeats|times|steps)|passcount"},
    {Role::pitch, ".*(pitch|step).*"},
    {Role::element_pitch, ".*stride.*|ld[ab]?"},
    {Role::channels, "cn|nc|ch|(n|num)?(channels|chans)"},
    {Role::width, "w|nx|sizex|dimx|.*(width|cols|columns)|(img|image|src|in)w"},
    {Role::height, "h|ny|sizey|dimy|.*(height|rows)|(img|image|src|in)h"},
    {Role::size, "(img|image)?(size|dims?|shape|extent)"},
    {Role::count, "n|count|len|length|total|(n|num)(pixels|elements)"},
    {Role::divisor, "div|divisor|norm|denominator|(mask|filter|kernel|weight)?sum"},
    {Role::bias, "bias|delta"},
};

constexpr Rule macro_rules[] = {
    {Role::group_side,
     "ts|bs|bx|by|lx|ly|lsize|lws|wgs|(tile|block|group|wg|workgroup|local)(size|side|dim|width|height|w|h)?[xy]?"},
};

}  // namespace

std::optional<Role> buffer_role(std::string_view name) {
    return first_match(buffer_rules, bare(name));
}

std::optional<Role> number_role(std::string_view name, bool is_macro) {
    if (const auto role = is_macro ? first_match(macro_rules, bare(name)) : std::nullopt) return role;
    return first_match(number_rules, bare(name));
}

}  // namespace passlens
