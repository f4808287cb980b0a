#include "filter/mask_table.hpp"

#include <cmath>

#include "base/text.hpp"

namespace passlens {
namespace {

void validate_sides(double height, double width) {
    if (height != std::floor(height) || width != std::floor(width))
        throw InputError("A mask cannot be {:g} wide and {:g} high. Use whole numbers.", width, height);
    validate_mask_size(std::llround(std::clamp(width, -1e9, 1e9)), std::llround(std::clamp(height, -1e9, 1e9)));
}

}  // namespace

MaskTable MaskTable::filled(double height, double width, double weight) {
    validate_sides(height, width);
    return {{static_cast<size_t>(height), std::vector<double>(static_cast<size_t>(width), weight)}};
}

size_t MaskTable::count() const {
    size_t weights = 0;
    for (const auto& row : rows) weights += row.size();
    return weights;
}

std::vector<double> MaskTable::flat() const {
    std::vector<double> all;
    for (const auto& row : rows) all.insert(all.end(), row.begin(), row.end());
    return all;
}

bool MaskTable::is_rectangular() const {
    return std::ranges::all_of(rows, [&](const auto& row) { return row.size() == rows[0].size(); });
}

bool MaskTable::is_whole() const {
    return std::ranges::all_of(flat(), [&](double weight) { return std::fmod(weight, divisor) == 0; });
}

void MaskTable::reshape(double height, double width) {
    const std::vector<double> all = flat();
    const auto weights = static_cast<double>(all.size());
    if (height == -1 && width > 0) height = std::floor(weights / width);
    if (width == -1 && height > 0) width = std::floor(weights / height);
    if (height * width != weights || width != std::floor(width) || height != std::floor(height) || width < 1)
        throw InputError("The mask is said to be {:g} wide and {:g} high, but has {}.", width, height,
                         counted(std::ssize(all), "weight"));
    rows.clear();
    for (auto row = all.begin(); row != all.end(); row += static_cast<ptrdiff_t>(width))
        rows.emplace_back(row, row + static_cast<ptrdiff_t>(width));
    rank = 2;
    may_be_square = is_wrapped = is_list = false;
}

MaskTable MaskTable::transposed() const {
    if (!is_rectangular()) throw InputError("The mask is ragged, so it cannot be transposed.");
    MaskTable result{.rows = decltype(rows)(rows[0].size()), .divisor = divisor, .is_integer = is_integer};
    for (const auto& row : rows)
        for (size_t x = 0; x < row.size(); ++x) result.rows[x].push_back(row[x]);
    return result;
}

MaskTable MaskTable::scaled(const MaskTable& factor, bool divide) const {
    const double up = divide ? factor.divisor : factor.rows[0][0];
    const double down = divide ? factor.rows[0][0] : factor.divisor;
    if (down == 0) throw InputError("The mask is divided by zero. Use another divisor.");
    MaskTable result = *this;
    for (auto& row : result.rows)
        for (double& weight : row) weight *= up;
    result.divisor *= down;
    result.is_list = false;
    return result;
}

MaskTable MaskTable::outer(const MaskTable& other) const {
    validate_mask_size(static_cast<int64_t>(other.count()), static_cast<int64_t>(count()));
    MaskTable result{.divisor = divisor * other.divisor};
    for (const double weight : flat())
        for (double& product : result.rows.emplace_back(other.flat())) product *= weight;
    return result;
}

MaskTable MaskTable::repeated(double times) const {
    if (times < 1 || times * static_cast<double>(count()) > max_mask_side * max_mask_side)
        throw InputError("Python repeats a list that is multiplied, and {:g} times makes no mask. Use np.array(...).",
                         times);
    if (rank > 2 && times > 1) throw InputError("The mask has more than two dimensions. Paste one plane of it.");
    MaskTable result = joined(std::vector(static_cast<size_t>(times), *this), rank == 1);
    result.rank = rank;
    result.is_list = true;
    return result;
}

MaskTable joined(const std::vector<MaskTable>& parts, bool side_by_side) {
    // A divisor that every part has stays a divisor, so that the weights stay whole.
    const bool shared = std::ranges::count(parts, parts[0].divisor, &MaskTable::divisor) == std::ssize(parts);
    MaskTable result{.divisor = shared ? parts[0].divisor : 1, .rank = side_by_side ? 1 : 2};
    for (const MaskTable& part : parts)
        for (const auto& row : part.rows) {
            if (!side_by_side || result.rows.empty()) result.rows.emplace_back();
            for (const double weight : row) result.rows.back().push_back(shared ? weight : weight / part.divisor);
        }
    return result;
}

}  // namespace passlens
