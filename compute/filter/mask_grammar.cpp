#include "filter/mask_grammar.hpp"

#include <cmath>
#include <functional>
#include <set>

#include "base/text.hpp"

namespace passlens {
namespace {

constexpr int max_depth = 32;
/// A few letters, as "ones(255)" or ".T", make or move a whole table.
constexpr size_t max_handled_weights = 1 << 23;

/// Calls that leave their first argument as it is.
const std::set<std::string> wrappers{"array",   "asarray", "matrix", "tensor", "Tensor", "constant",
                                     "float32", "float64", "single", "double", "float",  "Matrix"};

MaskTable number(double value) {
    return {{{value}}};
}

MaskTable scaled(MaskTable table, const MaskTable& factor, bool divide) {
    const double up = divide ? factor.divisor : factor.rows[0][0];
    const double down = divide ? factor.rows[0][0] : factor.divisor;
    if (down == 0) throw InputError("The mask is divided by zero. Use another divisor.");
    for (auto& row : table.rows)
        for (double& weight : row) weight *= up;
    table.divisor *= down;
    return table;
}

class Parser {
public:
    Parser(const std::vector<MaskToken>& tokens, size_t first, bool nan_is_zero)
        : tokens_(&tokens), at_(first), nan_is_zero_(nan_is_zero) {}

    MaskTable whole() {
        MaskTable result = table("", false);
        if (next().kind != MaskToken::end) refuse(next());
        return result;
    }

private:
    using Row = std::vector<MaskTable>;

    const MaskToken& next(size_t ahead = 0) const { return (*tokens_)[std::min(at_ + ahead, tokens_->size() - 1)]; }

    bool take(std::string_view symbol) {
        const bool found = next().is(symbol);
        at_ += found ? 1 : 0;
        return found;
    }

    void skip_line_ends() {
        while (next().kind == MaskToken::line_end) ++at_;
    }

    [[noreturn]] void refuse(const MaskToken& token) const {
        if (token.kind == MaskToken::end || token.kind == MaskToken::line_end)
            throw InputError("A number is missing at the end of row {} of the mask.", row_);
        throw InputError("\"{}\" in row {} of the mask is not a number. Write rows such as \"1 2 1; 2 4 2; 1 2 1\".",
                         token.text.substr(0, 40), row_);
    }

    MaskTable nested(const std::function<MaskTable()>& read) {
        if (++depth_ > max_depth) throw InputError("The mask is nested over {} deep.", max_depth);
        MaskTable inside = read();
        --depth_;
        return inside;
    }

    void count_work(const MaskTable& table) {
        for (const auto& row : table.rows) handled_weights_ += row.size();
        if (handled_weights_ > max_handled_weights)
            throw InputError("The text makes far more weights than a mask of up to {0}x{0} has.", max_mask_side);
    }

    /// Up to and including the bracket that closes the one just taken.
    void skip_to_close(std::string_view open, std::string_view close) {
        for (int depth = 1; depth > 0; ++at_) {
            if (next().kind == MaskToken::end) throw InputError("The mask lacks its closing \"{}\".", close);
            depth += next().is(open) ? 1 : next().is(close) ? -1 : 0;
        }
    }

    /// The numbers of "(3, 3)" or "((3, 3), np.float32)", whose first bracket is just taken.
    std::vector<double> sizes() {
        const size_t start = at_;
        skip_to_close("(", ")");
        std::vector<double> found;
        for (size_t index = start; index < at_ && (*tokens_)[index].kind != MaskToken::word; ++index)
            if ((*tokens_)[index].kind == MaskToken::number)
                found.push_back((*tokens_)[index - 1].is("-") ? -1 : (*tokens_)[index].value);
        return found;
    }

    MaskTable call(std::string_view closer) {
        const MaskToken& first = next();
        std::string name = first.text;
        for (++at_; (next().is(".") || next().is("::")) && next(1).kind == MaskToken::word; at_ += 2)
            name = next(1).text;
        if (nan_is_zero_ && lower_case(name) == "nan") return number(0);
        if (take("<")) skip_to_close("<", ">");
        if (!take("(")) refuse(first);
        if (wrappers.contains(name)) {
            skip_line_ends();
            MaskTable argument = product(")");
            skip_to_close("(", ")");
            return argument;
        }
        const std::vector<double> size = sizes();
        if (name == "ones" && !size.empty() && size.size() <= 2) {
            validate_mask_size(static_cast<int>(std::min(size.back(), 1e9)), static_cast<int>(std::min(size[0], 1e9)));
            return {{static_cast<size_t>(size[0]), std::vector<double>(static_cast<size_t>(size.back()), 1)}};
        }
        if (size.size() != 2 || !take("<<"))
            throw InputError("The function \"{}\" cannot be worked out here. Print the mask, and paste its numbers.",
                             name);
        MaskTable list = table(closer, true);
        list.reshape(size[0], size[1]);
        return list;
    }

    MaskTable bracket(std::string_view closer, bool in_bracket) {
        MaskTable inside = table(closer, in_bracket);
        if (!take(closer)) throw InputError("The mask lacks its closing \"{}\".", closer);
        inside.may_be_square = inside.may_be_square && closer == "}";
        inside.is_row = closer != ")";
        return inside;
    }

    void apply_methods(MaskTable& value) {
        for (;;) {
            const std::string method = next().is(".") && !next().spaced ? next(1).text : next().is("'") ? "'" : "";
            count_work(value);
            if (method.empty()) return;
            at_ += method == "'" && next().is("'") ? 1 : 2;
            if (method == "T" || method == "'") {
                const std::vector<double> weights = value.flat();
                if (!value.is_rectangular()) throw InputError("The mask is ragged, so it cannot be transposed.");
                value.reshape(static_cast<double>(value.rows[0].size()), static_cast<double>(value.rows.size()));
                for (size_t index = 0; index < weights.size(); ++index)
                    value.rows[index % value.rows.size()][index / value.rows.size()] = weights[index];
                continue;
            }
            const std::vector<double> size = take("(") ? sizes() : std::vector<double>();
            if (method == "reshape" && size.size() == 2)
                value.reshape(size[0], size[1]);
            else if (method != "astype" && method != "float")
                throw InputError("\".{}\" cannot be worked out here. Print the mask, and paste its numbers.", method);
        }
    }

    MaskTable signed_value(std::string_view closer) {
        return nested([&] { return value_with_sign(closer); });
    }

    MaskTable value_with_sign(std::string_view closer) {
        const MaskToken& sign = next();
        const bool negative = take("-");
        const bool has_sign = negative || take("+");
        const bool lone =
            next().spaced || next().is(",") || next().kind == MaskToken::end || next().kind == MaskToken::line_end;
        if (has_sign && lone && !(negative && nan_is_zero_))
            throw InputError("\"{}\" in row {} of the mask has no number right after it.", sign.text, row_);
        const bool in_list = closer == "]" || closer == "}";
        MaskTable value = has_sign && lone                   ? number(0)
                          : next().kind == MaskToken::number ? number((*tokens_)[at_++].value)
                          : next().kind == MaskToken::word   ? call(closer)
                          : take("[")                        ? bracket("]", in_list)
                          : take("{")                        ? bracket("}", in_list)
                          : take("(")                        ? bracket(")", in_list)
                                                             : (refuse(next()), MaskTable());
        apply_methods(value);
        return negative ? scaled(value, number(-1), false) : value;
    }

    MaskTable product(std::string_view closer) {
        MaskTable value = signed_value(closer);
        // In a bare table, " / 16" at the very end divides all of it.
        const auto divides_all = [&] {
            return closer.empty() && value.is_number() && next().spaced && next(2).kind >= MaskToken::line_end &&
                   ends_at(2) && at_ > 2;
        };
        while (next().is("*") || (next().is("/") && !divides_all())) {
            const bool divide = (*tokens_)[at_++].is("/");
            const bool rest_follows = next().kind == MaskToken::line_end;  // As MATLAB prints a common factor.
            MaskTable other = rest_follows ? nested([&] { return table(closer, false); }) : signed_value(closer);
            if (!other.is_number() && (divide || !value.is_number()))
                throw InputError("Row {} of the mask multiplies or divides two tables. Paste the result.", row_);
            value =
                other.is_number() ? scaled(std::move(value), other, divide) : scaled(std::move(other), value, false);
            count_work(value);
        }
        return value;
    }

    bool ends_at(size_t ahead) const {
        while (next(ahead).kind == MaskToken::line_end) ++ahead;
        return next(ahead).kind == MaskToken::end;
    }

    /// Stops before the closer. With `lines_wrap`, a line's end does not end a row.
    MaskTable table(std::string_view closer, bool lines_wrap) {
        std::vector<Row> rows(1);
        bool after_comma = false;
        bool gap = false;
        bool wrapped = true;
        while (next().kind != MaskToken::end && !next().is(closer) && !(closer.empty() && next().is("/"))) {
            if (next().kind == MaskToken::line_end || next().is(";")) {
                const bool ends_row = next().is(";") || !lines_wrap;
                if (++at_; !ends_row || rows.back().empty()) continue;
                wrapped = wrapped && (after_comma || next().is(closer) || ends_at(0));
                rows.emplace_back();
                after_comma = gap = false;
                row_ += rows[rows.size() - 2][0].is_number() ? 1 : 0;
            } else if (take(",")) {
                gap = gap || (after_comma && !rows.back().empty());
                after_comma = true;
            } else {
                if (gap) throw InputError("The mask has an empty cell in row {}. Write 0 there.", row_);
                if (!rows.back().empty() && !after_comma && !next().spaced &&
                    (*tokens_)[at_ - 1].kind == MaskToken::number && (next().is("-") || next().is("+")))
                    throw InputError("Row {} of the mask has a sum or two numbers with no space between them.", row_);
                if (closer.empty() && next().is("(") && next(1).kind == MaskToken::number && next(2).is(")") &&
                    !next(3).is("*") && !next(3).is("/") && (at_ > 0 || !ends_at(3)))
                    throw InputError(
                        "\"({0})\" in row {1} of the mask could be {0} or, from a spreadsheet, -{0}. Write one of "
                        "those.",
                        next(1).text, row_);
                rows.back().push_back(product(closer));
                row_ += rows.back().back().is_number() || closer.empty() ? 0 : 1;
                after_comma = false;
            }
        }
        if (rows.back().empty()) rows.pop_back();
        MaskTable result = assembled(rows);
        result.is_wrapped |= wrapped && rows.size() > 1 && rows[0][0].is_number() && closer != "]" && !closer.empty();
        return take("/") ? scaled(result, signed_value(closer), true) : result;
    }

    MaskTable assembled(const std::vector<Row>& rows) const {
        if (rows.empty()) throw InputError("The mask is empty. Write rows such as \"1 2 1; 2 4 2; 1 2 1\".");
        if (rows.size() == 1 && rows[0].size() == 1) return rows[0][0];
        if (rows.size() == 1 && rows[0].size() == 2 && rows[0][0].is_number() && !rows[0][1].is_number())
            return scaled(rows[0][1], rows[0][0], false);
        // A divisor that every cell has stays a divisor, so that the weights stay whole.
        const double first = rows[0][0].divisor;
        const bool shared = std::ranges::all_of(rows, [&](const Row& row) {
            return std::ranges::count(row, first, &MaskTable::divisor) == std::ssize(row);
        });
        const bool has_tables = std::ranges::any_of(rows, [](const Row& row) {
            return std::ranges::any_of(row, [](const MaskTable& cell) { return !cell.is_number() || cell.is_row; });
        });
        MaskTable result{.divisor = shared ? first : 1, .may_be_square = !has_tables && rows.size() == 1};
        for (const Row& row : rows) {
            if (!has_tables) result.rows.emplace_back();
            for (const MaskTable& cell : row)
                for (std::vector<double> weights : cell.rows) {
                    for (double& weight : weights) weight /= shared ? 1 : cell.divisor;
                    if (has_tables)
                        result.rows.push_back(weights);
                    else
                        result.rows.back().push_back(weights[0]);
                }
        }

        return result;
    }

    const std::vector<MaskToken>* tokens_;
    size_t at_;
    bool nan_is_zero_;
    int row_ = 1;
    int depth_ = 0;
    size_t handled_weights_ = 0;
};

}  // namespace

std::vector<double> MaskTable::flat() const {
    std::vector<double> all;
    for (const auto& row : rows) all.insert(all.end(), row.begin(), row.end());
    return all;
}

bool MaskTable::is_rectangular() const {
    return std::ranges::all_of(rows, [&](const auto& row) { return row.size() == rows[0].size(); });
}

void MaskTable::reshape(double height, double width) {
    const std::vector<double> all = flat();
    const auto count = static_cast<double>(all.size());
    if (height < 0 && width > 0) height = std::floor(count / width);
    if (width < 0 && height > 0) width = std::floor(count / height);
    if (height * width != count || width != std::floor(width) || height != std::floor(height) || width < 1)
        throw InputError("The mask is said to be {:g} wide and {:g} high, but has {}.", width, height,
                         counted(std::ssize(all), "weight"));
    rows.clear();
    for (auto row = all.begin(); row != all.end(); row += static_cast<ptrdiff_t>(width))
        rows.emplace_back(row, row + static_cast<ptrdiff_t>(width));
    may_be_square = is_wrapped = false;
}

MaskTable parse_mask_table(const std::vector<MaskToken>& tokens, size_t first, bool nan_is_zero) {
    return Parser(tokens, first, nan_is_zero).whole();
}

}  // namespace passlens
