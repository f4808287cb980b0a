#include "filter/mask_calls.hpp"

#include <cmath>
#include <numeric>
#include <set>

#include "base/text.hpp"

namespace passlens {
namespace {

struct NumberType {
    std::set<std::string_view> names;  ///< In lower case.
    double least = 0, most = 0;        ///< Both 0 for floats.
};

const NumberType* number_type(std::string_view word) {
    static const NumberType types[] = {
        {{"float", "double", "single", "float32", "float64", "float_", "f32", "f64", "cl_float", "cl_double", "cv_32f",
          "cv_64f", "cv_32fc1", "cv_64fc1"}},
        {{"uchar", "uint8", "uint8_t", "cl_uchar", "cv_8u", "cv_8uc1"}, 0, 255},
        {{"char", "schar", "int8", "int8_t", "cl_char", "cv_8s"}, -128, 127},
        {{"ushort", "uint16", "uint16_t", "cv_16u"}, 0, 65535},
        {{"short", "int16", "int16_t", "cl_short", "cv_16s"}, -32768, 32767},
        {{"unsigned", "uint", "uint32", "uint32_t", "cl_uint", "size_t"}, 0, 0x1p32 - 1},
        {{"int", "long", "int32", "int64", "int32_t", "int64_t", "i32", "cl_int", "cv_32s"}, -0x1p53, 0x1p53}};
    const std::string name = lower_case(word);
    const auto* found = std::ranges::find_if(types, [&](const NumberType& type) { return type.names.contains(name); });
    return found == std::end(types) ? nullptr : found;
}

/// Works out one call. Each function takes the arguments that it understands, and none may be left.
class CallReader {
public:
    explicit CallReader(MaskCall call) : call_(std::move(call)) {}

    MaskTable result() {
        const std::string type = take_word("dtype");
        for (const char* harmless : {"device", "requires_grad"}) take_word(harmless);
        MaskTable table = function();
        if (!call_.values.empty() || !call_.named_values.empty() || !call_.named_words.empty()) refuse();
        table.is_list = false;
        return type.empty() ? table : as_type(std::move(table), type, call_.language);
    }

private:
    [[noreturn]] void refuse() const {
        const std::string key = !call_.named_words.empty()    ? call_.named_words.begin()->first
                                : !call_.named_values.empty() ? call_.named_values.begin()->first
                                                              : "";
        throw InputError("This use of \"{}\"{} cannot be worked out here. Print the mask, and paste its numbers.",
                         call_.name.substr(0, 40), key.empty() ? "" : fmt::format(" with \"{}\"", key));
    }

    bool is(std::initializer_list<std::string_view> names) const { return std::ranges::count(names, call_.name) > 0; }
    bool is_python() const { return call_.language == Language::python; }

    std::string take_word(const std::string& key) {
        const auto word = call_.named_words.extract(key);
        return word ? word.mapped() : "";
    }

    std::optional<MaskTable> take_optional(const std::string& key) {
        if (const auto value = call_.named_values.extract(key)) return value.mapped();
        if (call_.values.empty()) return std::nullopt;
        MaskTable value = std::move(call_.values.front());
        call_.values.erase(call_.values.begin());
        return value;
    }

    MaskTable take(const std::string& key = {}) {
        auto value = take_optional(key);
        if (!value) refuse();
        return *value;
    }

    double number_in(const MaskTable& table) const {
        if (!table.is_number()) refuse();
        return table.value();
    }

    /// From "(3, 3)" or "3, 3". A mask's weights in a network come as (1, 1, 3, 3).
    std::vector<double> take_shape() {
        std::vector<double> sides;
        do {
            const MaskTable part = take("shape");
            for (const double side : part.flat()) sides.push_back(side / part.divisor);
            if (part.rank > 0) break;
        } while (!call_.values.empty());
        while (sides.size() > 2 && sides[0] == 1 && is_python()) sides.erase(sides.begin());
        if (sides.size() > 2) throw InputError("The mask has more than two dimensions. Paste one plane of it.");
        return sides;
    }

    /// One side makes a row in Python, and a square in MATLAB.
    MaskTable of_ones() {
        const std::vector<double> sides = take_shape();
        const bool is_row = sides.size() == 1 && is_python() && !is({"eye", "identity"});
        MaskTable table = MaskTable::filled(is_row ? 1 : sides[0], sides.back(), is({"zeros"}) ? 0 : 1);
        table.rank = is_row ? 1 : 2;
        for (size_t y = 0; is({"eye", "identity"}) && y < table.rows.size(); ++y)
            for (size_t x = 0; x < table.rows[y].size(); ++x) table.rows[y][x] = x == y ? 1 : 0;
        return table;
    }

    MaskTable filled_with(const MaskTable& ones, const MaskTable& weight) const {
        number_in(weight);
        return ones.scaled(weight);
    }

    /// R fills columns first, unless it is told otherwise.
    MaskTable r_matrix() {
        MaskTable data = take("data");
        const auto rows = take_optional("nrow");
        const auto columns = take_optional("ncol");
        const std::string by_row = take_word("byrow");
        if (data.rank > 1 ||
            (!by_row.empty() && by_row != "T" && by_row != "TRUE" && by_row != "F" && by_row != "FALSE"))
            refuse();
        const double height = rows ? number_in(*rows) : -1;
        const double width = columns ? number_in(*columns) : rows ? -1 : 1;
        if (data.is_number() && rows && columns) return MaskTable::filled(height, width, 1).scaled(data);
        if (by_row.starts_with('T')) {
            data.reshape(height, width);
            return data;
        }
        const auto [turned_height, turned_width] = std::pair(width, height);
        data.reshape(turned_height, turned_width);
        return data.transposed();
    }

    /// All the arguments, each of at most that rank.
    MaskTable take_all(int rank, bool side_by_side) {
        if (call_.values.empty() ||
            std::ranges::any_of(call_.values, [&](const MaskTable& part) { return part.rank > rank; }))
            refuse();
        return joined(std::exchange(call_.values, {}), side_by_side);
    }

    MaskTable glsl_matrix() {
        MaskTable table = take_all(1, true);
        const double side = call_.name.back() - '0';
        table.reshape(side, side);
        if (table.rows != table.transposed().rows)
            throw InputError(
                "GLSL fills a {} by columns, so this mask may be as written or transposed. Write its rows.",
                call_.name);
        return table;
    }

    MaskTable array() {
        MaskTable table = take();
        if (table.rank == 0) refuse();  // A size, and no weights.
        if (call_.named_values.contains("shape")) {
            const std::vector<double> sides = take_shape();
            table.reshape(sides.size() == 1 ? 1 : sides[0], sides.back());
        }
        if (is({"Matrix"}) && table.rank == 1) return table.transposed();  // SymPy's flat list is a column.
        if (is({"matrix", "mat"})) table.rank = 2;
        return table;
    }

    MaskTable sum() {
        const MaskTable table = take();
        const bool is_total = is_python() || table.rank < 2 || table.rows.size() == 1;
        if (!table.is_rectangular()) refuse();
        MaskTable sums{{std::vector<double>(is_total ? 1 : table.rows[0].size())}, table.divisor};
        for (const auto& row : table.rows)
            for (size_t x = 0; x < row.size(); ++x) sums.rows[0][is_total ? 0 : x] += row[x];
        sums.rank = sums.is_number() ? 0 : 1;
        return sums;
    }

    MaskTable function() {
        if (is({"matrix"}) && !is_python() && (call_.values.size() != 1 || !call_.values[0].is_list)) return r_matrix();
        if (is({"array", "asarray", "matrix", "mat", "Matrix", "tensor", "as_tensor", "Tensor", "FloatTensor",
                "constant", "Float32Array", "Float64Array", "MatrixForm"}))
            return array();
        if (is({"astype"})) return take();
        if (is_number_type(call_.name)) return as_type(take(), call_.name, is_python() ? call_.language : Language::c);
        if (is({"ones", "zeros", "eye", "identity"})) return of_ones();
        if (is({"full"}) && is_python() && !call_.values.empty() && call_.values.size() <= 2) {
            const MaskTable ones = CallReader({"ones", call_.language, {take()}}).result();
            return filled_with(ones, take("fill_value"));
        }
        if (is({"fill"})) {
            const MaskTable weight = take();
            if (call_.values.size() != 2) refuse();
            return filled_with(of_ones(), weight);
        }
        if (is({"reshape", "view"}) && is_python()) {  // The others fill columns first.
            MaskTable table = take();
            const std::vector<double> sides = take_shape();
            table.reshape(sides.size() == 1 ? 1 : sides[0], sides.back());
            table.rank = static_cast<int>(sides.size());
            return table;
        }
        if (is({"t", "transpose"})) {
            MaskTable table = take();
            if (table.rank > 2) refuse();
            // Neither NumPy nor R makes a column of a flat list.
            return table.rank < 2 && (is_python() || is({"t"})) ? table : table.transposed();
        }
        if (is({"outer"})) {
            const MaskTable column = take();
            return column.outer(take());
        }
        if (is({"c", "vec2", "vec3", "vec4"})) return take_all(1, true);
        if (is({"rbind"})) return take_all(1, false);
        if (is({"cbind"})) return take_all(1, false).transposed();
        if (is({"mat2", "mat3", "mat4"})) return glsl_matrix();
        if (is({"sum"})) return sum();
        if (is({"sqrt", "sqrtf"})) return MaskTable::number(std::sqrt(number_in(take())));
        throw InputError("The function \"{}\" cannot be worked out here. Print the mask, and paste its numbers.",
                         call_.name.substr(0, 40));
    }

    MaskCall call_;
};

}  // namespace

MaskTable result_of(MaskCall call) {
    return CallReader(std::move(call)).result();
}

bool is_number_type(std::string_view word) {
    return number_type(word) != nullptr;
}

MaskTable as_type(MaskTable table, std::string_view type, Language language) {
    const NumberType* known = number_type(type);
    if (!known) throw InputError("The mask's type \"{}\" is not known here. Use float or int.", type.substr(0, 40));
    const bool is_integer = known->most > 0;
    for (const double weight : is_integer ? table.flat() : std::vector<double>())
        if (const double value = weight / table.divisor;
            value != std::floor(value) || value < known->least || value > known->most)
            throw InputError("The mask's type {} cannot hold {:g}, so the program has another weight. Use float.", type,
                             value);
    table.is_integer = is_integer && language != Language::python;
    return table;
}

}  // namespace passlens
