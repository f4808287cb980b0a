#pragma once

#include <map>

#include "filter/pixels.hpp"
#include "filter/stage.hpp"
#include "projects/kernel_spec.hpp"

namespace passlens {

/// The names that formulas know, and their values.
class Formulas {
public:
    /// The mask's names are of the first stage; `passes` counts all stages.
    Formulas(Shape image, const std::vector<Stage>& stages);

    void define(const std::string& name, double value) { names_[name] = value; }

    /// Each throws InputError, quoting the formula.
    double number(const Formula& formula) const;
    size_t count(const Formula& formula, size_t least = 0) const;
    size_t count_or(const Formula& formula, size_t if_empty, size_t least = 0) const;

    /// With all 64 bits, if the formula is one of whole numbers.
    std::optional<long double> exact(const Formula& formula) const;
    /// Its value, with every digit of a large whole number.
    std::string text(const Formula& formula) const;

    /// Build options as separate words, with each {FORMULA} worked out.
    std::vector<std::string> options(std::string_view text) const;

private:
    std::map<std::string, double> names_;
};

/// Runs `work`, and puts `place` in front of any InputError's message.
template <typename Work>
auto within(const std::string& place, const Work& work) {
    try {
        return work();
    } catch (const InputError& error) {
        throw InputError("{}: {}", place, error.what());
    }
}

}  // namespace passlens
