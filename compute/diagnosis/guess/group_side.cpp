#include "guess/group_side.hpp"

#include <regex>

#include "guess/roles.hpp"

namespace passlens {
namespace {

bool names_group_or_tile(const std::string& name) {
    const auto role = number_role(name, true);
    return role == Role::group_side || role == Role::tile_width || role == Role::tile_height;
}

class SideChanger {
public:
    SideChanger(int old_side, int side) : old_(old_side), side_(side) {}

    void change_options(std::string& options, const std::string& text) {
        std::string changed;
        std::string rest = options;
        const std::regex definition(R"((-D\s*(\w+)=)(\{[^}]*\}|[^\s"]+))");
        for (std::smatch found; std::regex_search(rest, found, definition); rest = found.suffix()) {
            std::string value = found[3];
            if (names_group_or_tile(found[2]) ||
                std::regex_search(text,
                                  std::regex(R"(reqd_work_group_size\s*\([^)]{0,200}\b)" + found.str(2) + "\\b"))) {
                change_side(value);
            } else {
                has_namesake_ |= value == std::to_string(old_);
                change_side_with_halo(value);
            }
            changed += found.prefix().str() + found.str(1) + value;
        }
        options = changed + rest;
    }

    void change_launch(LaunchSpec& launch, const std::vector<Parameter>& parameters) const {
        size_t axes = 0;
        for (size_t axis = 0; axis < std::min({launch.local.size(), launch.global.size(), size_t{2}}); ++axis) {
            if (parse_number(launch.local[axis]) != old_) continue;
            launch.local[axis] = std::to_string(side_);
            change_range(launch.global[axis]);
            ++axes;
        }
        if (axes == 0) return;
        change_bytes(launch.shared, axes);
        for (size_t index = 0; index < launch.args.size(); ++index)
            for (std::string& part : launch.args[index].parts)
                if (trimmed(part).starts_with("local("))
                    change_bytes(part, axes);
                else if (index < parameters.size() && names_group_or_tile(parameters[index].name))
                    change_side(part);
                else
                    change_side_with_halo(part);
    }

private:
    /// In both texts, @ is the side and # is one less. Returns whether the pattern was there.
    bool rewrite(std::string& formula, const std::string& pattern, const std::string& replacement) const {
        const auto whole = [](int number) { return fmt::format(R"(\b{}(?![\w.]))", number); };
        const std::regex search(replaced(replaced(pattern, "@", whole(old_)), "#", whole(old_ - 1)));
        if (!std::regex_search(formula, search)) return false;
        formula = std::regex_replace(
            formula, search,
            replaced(replaced(replacement, "@", std::to_string(side_)), "#", std::to_string(side_ - 1)));
        return true;
    }

    /// round_up(width, 16), ceil(width / 16) * 16 and floor((width + 15) / 16) * 16.
    void change_range(Formula& formula) const {
        rewrite(formula, R"((round_up\(.*,\s*)@(?=\s*\)))", "$01@");
        rewrite(formula, R"((\+\s*)#(?=\s*\)\s*/\s*@))", "$01#");
        rewrite(formula, R"((\+\s*)@(?=\s*-\s*1\s*\)\s*/\s*@))", "$01@");
        if (!rewrite(formula, R"((/\s*)@(\s*\)?\s*\*\s*)@)", "$01@$02@"))
            rewrite(formula, R"(@(\s*\*\s*(?:ceil|floor)\(.*/\s*)@)", "@$01@");
    }

    /// 16 + 2 * radius, or the other way round.
    bool change_side_with_halo(Formula& formula) const {
        const std::string halo = R"((?:2\s*\*\s*radius|radius\s*\*\s*2|mask_width|mask_height))";
        const bool before = rewrite(formula, R"(@(?=\s*\+\s*)" + halo + ")", "@");
        return rewrite(formula, "(" + halo + R"((?:\s*-\s*1)?\s*\+\s*)@)", "$01@") || before;
    }

    /// For what is known to be a side, with or without a halo.
    void change_side(Formula& formula) const {
        if (!change_side_with_halo(formula)) rewrite(formula, R"(^([\s{(]*)@)", "$01@");
    }

    /// A tile has a side for each axis, after the size of an element: local(4 * 16 * 16), local(4 * (16 + 2)^2).
    void change_bytes(Formula& formula, size_t axes) const {
        const bool has_halo = change_side_with_halo(formula);
        if (rewrite(formula, R"((\(\s*)@(?=\s*\+\s*\d+\s*\)))", "$01@") || has_halo) return;
        if (axes > 1 &&
            (rewrite(formula, R"(@(?=\s*\^\s*2))", "@") || rewrite(formula, R"(@(\s*\*\s*)@(?!\s*\*\s*@))", "@$01@")))
            return;
        if (axes == 1 && !has_namesake_) rewrite(formula, R"(@(?!.*@))", "@");
    }

    int old_, side_;
    bool has_namesake_ = false;  ///< Whether some other macro, such as a number of bins, has the side's value.
};

}  // namespace

std::optional<int> group_side(const KernelSpec& spec) {
    if (spec.launches.empty() || spec.launches[0].local.empty()) return std::nullopt;
    const double side = parse_number(spec.launches[0].local[0]).value_or(0);
    return side >= 1 && side <= 4096 ? std::optional(static_cast<int>(side)) : std::nullopt;
}

void set_group_side(KernelSpec& spec, int side, const std::string& text, const Inspection& kernels) {
    const auto old_side = group_side(spec);
    if (!old_side) return;
    SideChanger changer(*old_side, side);
    changer.change_options(spec.options, text);
    for (LaunchSpec& launch : spec.launches) {
        const auto kernel = std::ranges::find(kernels.kernels, launch.name, &Signature::name);
        changer.change_launch(launch, kernel != kernels.kernels.end() ? kernel->parameters : std::vector<Parameter>());
    }
}

}  // namespace passlens
