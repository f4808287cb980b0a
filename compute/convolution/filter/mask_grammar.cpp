#include "filter/mask_grammar.hpp"

#include <cmath>
#include <functional>

#include "base/text.hpp"
#include "filter/mask_arithmetic.hpp"
#include "filter/mask_calls.hpp"
#include "filter/mask_rows.hpp"

namespace passlens {
namespace {

constexpr int max_depth = 32;
/// A few letters, as "ones(255)" or ".T", make or move a whole table.
constexpr size_t max_handled_weights = 1 << 23;

class Parser {
public:
    Parser(const std::vector<MaskToken>& tokens, bool is_imagemagick, MaskReading& reading)
        : tokens_(&tokens), language_(language_of(tokens)), is_imagemagick_(is_imagemagick), reading_(&reading) {}

    MaskTable whole() {
        std::optional<MaskTable> result;
        std::string name;
        for (skip_to_statement(); !result || next().kind != MaskToken::end; skip_to_statement()) {
            if (result && name.empty()) throw InputError("The text goes on after the mask. Paste one mask alone.");
            name.clear();
            result = starts_declaration(0) ? assignment(name) : table("", false);
        }
        for (const auto& [other, variable] : variables_)
            if (other != name && !variable.is_used)
                throw InputError("The text sets \"{}\" and never uses it. Paste one mask, with all that scales it.",
                                 other.substr(0, 40));
        return *result;
    }

private:
    struct Variable {
        MaskTable value;
        bool is_used = false;
    };

    const MaskToken& next(size_t ahead = 0) const { return (*tokens_)[std::min(at_ + ahead, tokens_->size() - 1)]; }
    bool starts_declaration(size_t ahead) const { return end_of_declaration(*tokens_, at_ + ahead) > at_ + ahead; }
    MaskArithmetic arithmetic(std::string_view closer) const { return {language_, reading_, closer}; }

    bool take(std::string_view symbol) {
        const bool found = next().is(symbol);
        at_ += found ? 1 : 0;
        return found;
    }

    void close(std::string_view closer) {
        skip_line_ends();
        if (next().kind == MaskToken::end) throw InputError("The mask lacks its closing \"{}\".", closer);
        if (!take(closer)) refuse(next());
    }

    void skip_line_ends() {
        while (next().kind == MaskToken::line_end) ++at_;
    }

    bool ends_at(size_t ahead) const {
        while (next(ahead).kind == MaskToken::line_end || next(ahead).is(";")) ++ahead;
        return next(ahead).kind == MaskToken::end;
    }

    void skip_to_statement() {
        for (;; ++at_) {
            if (next().text == "import" || (next().text == "from" && next(2).text == "import"))
                while (next().kind < MaskToken::line_end && !next().is(";")) ++at_;
            if (next().kind != MaskToken::line_end && !next().is(";")) return;
        }
    }

    [[noreturn]] void refuse(const MaskToken& token) const {
        if (token.kind == MaskToken::end || token.kind == MaskToken::line_end)
            throw InputError("A number is missing at the end of row {} of the mask.", row_);
        throw InputError("\"{}\" in row {} of the mask is not {}. Write rows such as \"1 2 1; 2 4 2; 1 2 1\".",
                         token.text.substr(0, 40), row_, token.kind == MaskToken::number ? "expected" : "a number");
    }

    MaskTable nested(const std::function<MaskTable()>& read) {
        if (++depth_ > max_depth) throw InputError("The mask is nested over {} deep.", max_depth);
        MaskTable inside = read();
        --depth_;
        count_work(inside);
        return inside;
    }

    void count_work(const MaskTable& table) {
        handled_weights_ += table.count();
        if (handled_weights_ > max_handled_weights)
            throw InputError("The text makes far more weights than a mask of up to {0}x{0} has.", max_mask_side);
    }

    /// The side in "[3]" or "[N * N]", whose bracket is just taken. 0 if it is left open, or is a macro.
    double declared_side() {
        size_t length = 0;
        bool is_known = true;
        for (; !next(length).is("]") && !next(length).is(",") && next(length).kind != MaskToken::end; ++length) {
            const MaskToken& token = next(length);
            is_known = is_known && (token.kind == MaskToken::word ? variables_.contains(token.text) : !token.is(";"));
        }
        if (length > 0 && is_known) return product("]").value();
        return 0;
    }

    /// Reads "const float k[3][3]", up to `end`.
    Declaration declaration(size_t end) {
        Declaration declared;
        bool is_annotation = false;  // As in "k: number[] =".
        while (at_ < end) {
            const MaskToken& token = (*tokens_)[at_++];
            is_annotation = is_annotation || token.is(":");
            if (token.is("[") && !is_annotation) {
                if (variables_.contains(declared.name))
                    throw InputError("The text changes a part of \"{}\". Print the mask, and paste its numbers.",
                                     declared.name);
                do declared.sides.push_back(declared_side());
                while (take(","));
                while (at_ < end && !take("]")) ++at_;
            } else if (token.kind == MaskToken::word && is_number_type(token.text) && at_ + 1 < end) {
                declared.types.push_back(token.text);
            } else if (token.kind == MaskToken::word && !is_annotation) {
                declared.name = token.text;
            }
        }
        return declared;
    }

    MaskTable assignment(std::string& name) {
        const size_t end = end_of_declaration(*tokens_, at_);
        const Declaration declared = declaration(end);
        const MaskToken& sign = (*tokens_)[end - 1];
        name = declared.name;
        row_ = 1;
        MaskTable value = table("", false, next().kind != MaskToken::line_end);
        if (sign.is("/=") || sign.is("*=")) {
            if (!variables_.contains(name)) throw InputError("The text scales \"{}\" before it sets it.", name);
            const MaskTable& old = variables_[name].value;
            value = sign.is("/=") ? arithmetic("").quotient(old, value) : arithmetic("").product(old, value);
        } else if (const auto old = variables_.find(name); old != variables_.end() && !old->second.is_used) {
            reading_->doubt(fmt::format("\"{}\" is set twice, and the last counts", name));
        }
        variables_[name] = {declared.applied_to(std::move(value), language_)};
        return variables_[name].value;
    }

    /// The last word of "np.float32" or "cv::Mat::ones".
    std::string qualified_name() {
        std::string name = next().text;
        for (++at_; (next().is(".") || next().is("::")) && next(1).kind == MaskToken::word; at_ += 2)
            name = next(1).text;
        return name;
    }

    /// Takes an argument that is a word, as "np.float32" or "cuda:0", if one comes next.
    std::optional<std::string> word_argument() {
        const size_t start = at_;
        if (next().kind != MaskToken::word || variables_.contains(next().text)) return std::nullopt;
        std::string word = qualified_name();
        if (word == "cuda" && next().is(":")) at_ += 2;
        if (next().is(",") || next().is(")") || next().kind == MaskToken::line_end) return word;
        at_ = start;
        return std::nullopt;
    }

    /// Adds the arguments, whose bracket is just taken.
    MaskCall with_arguments(MaskCall call) {
        for (skip_line_ends(); !next().is(")") && next().kind != MaskToken::end; skip_line_ends()) {
            const std::string key = next().kind == MaskToken::word && next(1).is("=") ? next().text : "";
            at_ += key.empty() ? 0 : 2;
            const MaskToken& first = next();
            if (const auto word = word_argument()) {
                if (key.empty() && !is_number_type(*word)) refuse(first);
                call.named_words[key.empty() ? "dtype" : key] = *word;
            } else if (key.empty()) {
                call.values.push_back(product(")"));
            } else {
                call.named_values[key] = product(")");
            }
            skip_line_ends();
            if (!take(",")) break;
        }
        close(")");
        return call;
    }

    /// What follows the type in Java's "new float[] {...}" and GLSL's "float[9](...)".
    MaskTable typed_list(const std::string& type) {
        Declaration declared{.types = {type}};
        while (take("[")) {
            do {
                declared.sides.push_back(declared_side());
                if (next().kind == MaskToken::word) ++at_;
            } while (take(","));
            close("]");
        }
        skip_line_ends();
        if (!take("{") && !take("(")) refuse(next());
        MaskTable list = bracket((*tokens_)[at_ - 1].is("{") ? "}" : ")", false);
        list.may_be_square = list.rank == 1;
        return declared.applied_to(std::move(list), language_);
    }

    /// What follows the name in "Mat_<float>(3, 3) << ...".
    MaskTable opencv_matrix(std::string_view closer) {
        Declaration declared;
        while (next().kind == MaskToken::word) declared.types.push_back(qualified_name());
        close(">");
        close("(");
        for (const MaskTable& side : with_arguments({}).values) declared.sides.push_back(side.value());
        close("<<");
        if (declared.sides.size() != 2) throw InputError("A Mat_ takes its rows and its columns, as in (3, 3).");
        MaskTable list = table(closer, true);
        list.reshape(declared.sides[0], declared.sides[1]);
        return declared.applied_to(std::move(list), language_);
    }

    MaskTable named_value(std::string_view closer) {
        if (const auto known = variables_.find(next().text); known != variables_.end()) {
            ++at_;
            known->second.is_used = true;
            MaskTable value = known->second.value;
            if (!next().is("(") || !next(1).is(":") || !next(2).is(")")) return value;
            at_ += 3;
            value = value.transposed();  // MATLAB's k(:) goes down the columns.
            value.reshape(-1, 1);
            return value;
        }
        if (next().text == "new" && next(1).kind == MaskToken::word) ++at_;
        const MaskToken& first = next();
        const std::string name = qualified_name();
        if (is_imagemagick_ && lower_case(name) == "nan") return MaskTable::number(0);
        if (is_number_type(name) && next().is("[")) return typed_list(name);
        if (name == "Mat_" && take("<")) return opencv_matrix(closer);
        if (name == "Sqrt" && take("[")) return result_of({"sqrt", language_, {bracket("]", true)}});
        if (!take("(")) refuse(first);
        // Python's own sum adds up the rows, as MATLAB's does.
        return result_of(with_arguments({name, first.text == "sum" ? Language::other : language_}));
    }

    MaskTable bracket(std::string_view closer, bool in_list) {
        MaskTable inside = table(closer, in_list || language_ == Language::python);
        close(closer);
        return inside;
    }

    MaskTable primary(std::string_view closer) {
        const bool in_list = closer == "]" || closer == "}";
        if (next().kind == MaskToken::word) return named_value(closer);
        if (take("[")) return bracket("]", in_list);
        if (take("{")) return bracket("}", in_list);
        if (take("√")) return result_of({"sqrt", language_, {signed_value(closer)}});
        if (next().is("(") && is_number_type(next(1).text) && next(2).is(")")) {
            const std::string& type = next(1).text;
            at_ += 3;
            return as_type(signed_value(closer), type, language_);
        }
        if (take("(")) return bracket(")", in_list);
        if (next().kind != MaskToken::number) refuse(next());
        refuse_leading_zero();
        MaskTable value = MaskTable::number(next().value);
        value.is_integer = next().is_integer();
        ++at_;
        return value;
    }

    /// As the end of "0,05" or "1 024", or C's octal "010".
    void refuse_leading_zero() const {
        const MaskToken& token = next();
        if (!token.is_integer() || token.text.size() < 2 || token.text[0] != '0') return;
        if (language_ == Language::c && token.value > 7)
            throw InputError("C reads {} as an octal number. Write it without the leading 0.", token.text);
        const bool after_comma = at_ > 1 && (*tokens_)[at_ - 1].is(",") && !token.spaced;
        const MaskToken& before = (*tokens_)[at_ - std::min<size_t>(at_, after_comma ? 2 : 1)];
        if (before.is_integer() && before.text.size() != token.text.size() && (after_comma || token.text.size() == 3))
            throw InputError("\"{}{}{}\" in row {} of the mask may be one number or two. Write decimals with a point.",
                             before.text, after_comma ? "," : " ", token.text, row_);
    }

    MaskTable with_methods(MaskTable value) {
        for (;; count_work(value)) {
            if (take("'")) {
                value = value.transposed();
                continue;
            }
            if (!next().is(".") || next().spaced || next(1).kind != MaskToken::word) return value;
            const std::string& method = next(1).text;
            at_ += 2;
            MaskCall call{method == "T" ? "transpose" : method, language_, {value}};
            if (method == "T" && value.rank == 1 && language_ == Language::python)
                reading_->doubt("as in NumPy, .T leaves a flat list a row");
            if (method == "reshape" || method == "sum") call.language = Language::python;
            if (method != "T" && !take("("))
                throw InputError("\".{}\" cannot be worked out here. Print the mask, and paste its numbers.", method);
            value = result_of(method == "T" ? call : with_arguments(call));
        }
    }

    MaskTable signed_value(std::string_view closer) {
        return nested([&] { return value_with_sign(closer); });
    }

    MaskTable value_with_sign(std::string_view closer) {
        const MaskToken& sign = next();
        const bool opens_cell = at_ > 0 && (*tokens_)[at_ - 1].kind == MaskToken::symbol && !closer.empty() &&
                                std::string_view("[{(,").find((*tokens_)[at_ - 1].text) != std::string_view::npos;
        const bool negative = take("-");
        const bool has_sign = negative || take("+");
        const bool lone = next().spaced || next().is(",") || next().kind >= MaskToken::line_end;
        if (negative && lone && is_imagemagick_) return MaskTable::number(0);
        if (has_sign && lone && !opens_cell)
            throw InputError("\"{}\" in row {} of the mask has no number right after it. Sums are not worked out.",
                             sign.text, row_);
        MaskTable value = with_methods(primary(closer));
        if (take("^")) value = arithmetic(closer).power(value, signed_value(closer));
        return negative ? value.scaled(MaskTable::number(-1)) : value;
    }

    /// In a bare table, " / 16" at the very end divides all of it.
    bool divides_all(std::string_view closer) const {
        return closer.empty() && next().is("/") && next().spaced && ends_at(2) && has_bare_cell_ &&
               !has_spaced_quotient_;
    }

    MaskTable product(std::string_view closer) {
        MaskTable value = signed_value(closer);
        while (next().is("*") || next().is("@") || (next().is("/") && (value.rank != 0 || !divides_all(closer)))) {
            const MaskToken& sign = (*tokens_)[at_++];
            if (sign.is("*") && take("^")) {  // Mathematica's exponent.
                const MaskTable scale = arithmetic(closer).power(MaskTable::number(10), signed_value(closer));
                value = arithmetic(closer).product(value, scale);
                continue;
            }
            // As MATLAB prints a common factor.
            const bool rest_follows = closer.empty() && sign.is("*") && next().kind == MaskToken::line_end;
            skip_line_ends();
            const MaskTable other = rest_follows ? nested([&] { return table("", false); }) : signed_value(closer);
            if (closer.empty() && sign.spaced && value.rank == 0 && other.rank == 0)
                (sign.is("/") ? has_spaced_quotient_ : has_spaced_product_) = true;
            value = sign.is("/") ? arithmetic(closer).quotient(value, other)
                                 : arithmetic(closer).product(value, other, sign.is("@"));
            count_work(value);
        }
        return value;
    }

    /// Reads one more cell of the row.
    void add_cell(MaskRows& rows, std::string_view closer) {
        const MaskToken& first = next();
        const bool has_sign = first.is("-") || first.is("+");
        const bool touches = rows.needs_mark() && !first.spaced && (*tokens_)[at_ - 1].kind != MaskToken::line_end;
        if (closer.empty() && first.is("(") && next(1).kind == MaskToken::number && next(2).is(")") &&
            !next(3).is("*") && !next(3).is("/") && (at_ > 0 || !ends_at(3)))
            throw InputError(
                "\"({0})\" in row {1} of the mask could be {0} or, from a spreadsheet, -{0}. Write one of those.",
                next(1).text, row_);
        MaskTable cell = product(closer);
        if (rows.needs_mark() && (cell.rank == 0 ? touches : has_sign))
            throw InputError("Row {} of the mask has a sum, or two numbers with no space between them.", row_);
        const bool is_row = cell.rank > 0 && !closer.empty();
        has_bare_cell_ = has_bare_cell_ || closer.empty();
        rows.add(std::move(cell), row_);
        row_ += is_row ? 1 : 0;
    }

    /// Stops before the closer. With `lines_wrap`, a line's end does not end a row. A statement `may_end_early`, after
    /// one cell.
    MaskTable table(std::string_view closer, bool lines_wrap, bool may_end_early = false) {
        MaskRows rows(closer, is_imagemagick_);
        if (closer.empty()) has_bare_cell_ = has_spaced_product_ = has_spaced_quotient_ = false;
        while (next().kind != MaskToken::end && !next().is(closer) && !(closer.empty() && next().is("/"))) {
            if (next().kind == MaskToken::line_end || next().is(";")) {
                if (closer.empty() && ((may_end_early && rows.count() == 1) || starts_declaration(1))) break;
                const bool ends_row = next().is(";") || !lines_wrap;
                ++at_;
                if (ends_row && rows.end_row(next().is(closer) || ends_at(0))) ++row_;
            } else if (take(",")) {
                rows.add_comma();
            } else {
                add_cell(rows, closer);
            }
        }
        MaskTable result = rows.table(row_);
        if (closer.empty() && has_spaced_product_ && rows.count() > 1 && rows.is_of_numbers())
            throw InputError("A \"*\" in the mask may scale one weight or all. Put the weights in [ ].");
        return closer.empty() && take("/") ? arithmetic("").quotient(result, signed_value("")) : result;
    }

    const std::vector<MaskToken>* tokens_;
    Language language_;
    bool is_imagemagick_;
    MaskReading* reading_;
    std::map<std::string, Variable> variables_;
    size_t at_ = 0;
    int row_ = 1;
    int depth_ = 0;
    size_t handled_weights_ = 0;
    /// What the table outside all brackets has had so far.
    bool has_bare_cell_ = false, has_spaced_product_ = false, has_spaced_quotient_ = false;
};

}  // namespace

MaskTable parse_mask_table(const std::vector<MaskToken>& tokens, bool is_imagemagick, MaskReading& reading) {
    return Parser(tokens, is_imagemagick, reading).whole();
}

}  // namespace passlens
