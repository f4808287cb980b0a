#include <charconv>
#include <cmath>

#include "base/text.hpp"
#include "launch/wide_numbers.hpp"

namespace passlens {
namespace {

__extension__ using Whole = __int128;

constexpr int max_formula_depth = 64;

/// The formula has more than whole numbers, or outgrows 128 bits.
struct NotExact {};

Whole times(Whole left, Whole right) {
    Whole product = 0;
    // Well inside the range, so that a sum of two cannot overflow.
    if (__builtin_mul_overflow(left, right, &product) || product > Whole{1} << 125 || product < -(Whole{1} << 125))
        throw NotExact();
    return product;
}

struct Fraction {
    Whole top = 0, bottom = 1;

    static Fraction reduced(Whole above, Whole below) {
        if (below == 0) throw NotExact();
        Whole common = above < 0 ? -above : above;
        for (Whole rest = below < 0 ? -below : below; rest != 0;) common = std::exchange(rest, common % rest);
        return {above / (below < 0 ? -common : common), below / (below < 0 ? -common : common)};
    }

    Fraction operator-() const { return {-top, bottom}; }
    Fraction operator+(Fraction other) const {
        return reduced(times(top, other.bottom) + times(other.top, bottom), times(bottom, other.bottom));
    }
    Fraction operator*(Fraction other) const { return reduced(times(top, other.top), times(bottom, other.bottom)); }
    Fraction operator/(Fraction other) const { return *this * reduced(other.bottom, other.top); }
    bool operator<(Fraction other) const { return (*this + -other).top < 0; }
    Fraction floor() const { return {top / bottom - (top % bottom < 0 ? 1 : 0)}; }
    Fraction ceil() const { return -(-*this).floor(); }

    Fraction power(Fraction exponent) const {
        if (exponent.bottom != 1 || exponent.top > 128 || exponent.top < -128) throw NotExact();
        if (exponent.top < 0) return Fraction{1} / power(-exponent);
        Fraction result{1};
        for (Whole step = 0; step < exponent.top; ++step) result = result * *this;
        return result;
    }
};

/// With the precedence that muParser has.
class ExactReader {
public:
    ExactReader(std::string_view formula, const std::map<std::string, double>& names)
        : rest_(formula), names_(&names) {}

    Fraction whole() {
        const Fraction value = sum();
        if (!trimmed(rest_).empty()) throw NotExact();
        return value;
    }

private:
    bool take(char symbol) {
        rest_ = trimmed(rest_);
        const bool found = rest_.starts_with(symbol);
        rest_.remove_prefix(found ? 1 : 0);
        return found;
    }

    Fraction sum() {
        Fraction value = product();
        for (bool adds = false; (adds = take('+')) || take('-');) value = value + (adds ? product() : -product());
        return value;
    }

    Fraction product() {
        Fraction value = signed_power();
        for (bool divides = false; (divides = take('/')) || take('*');)
            value = divides ? value / signed_power() : value * signed_power();
        return value;
    }

    Fraction signed_power() {
        if (++depth_ > max_formula_depth) throw NotExact();
        const bool negative = !take('+') && take('-');
        Fraction value = primary();
        if (take('^')) value = value.power(signed_power());
        --depth_;
        return negative ? -value : value;
    }

    static Fraction literal(std::string word) {
        word.erase(word.find_last_not_of("ul") + 1);  // As C writes its long numbers.
        const bool is_hex = word.starts_with("0x");
        uint64_t value = 0;
        const char* const last = word.data() + word.size();
        const auto [end, error] = std::from_chars(word.data() + (is_hex ? 2 : 0), last, value, is_hex ? 16 : 10);
        if (error != std::errc() || (end != last && (*end != 'e' || end + 1 == last))) throw NotExact();
        return end == last ? Fraction{value} : Fraction{value} * Fraction{10}.power(literal({end + 1, last}));
    }

    static Fraction function(const std::string& name, const std::vector<Fraction>& values) {
        if (name == "min") return *std::min_element(values.begin(), values.end());
        if (name == "max") return *std::max_element(values.begin(), values.end());
        if (name == "round_up" && values.size() == 2) return (values[0] / values[1]).ceil() * values[1];
        if (values.size() != 1) throw NotExact();
        if (name.empty()) return values[0];
        if (name == "floor") return values[0].floor();
        if (name == "ceil") return values[0].ceil();
        if (name == "abs") return std::max(values[0], -values[0]);
        throw NotExact();
    }

    Fraction primary() {
        rest_ = trimmed(rest_);
        const auto in_word = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; };
        std::string word(rest_.begin(), std::ranges::find_if_not(rest_, in_word));
        rest_.remove_prefix(word.size());
        if (!word.empty() && !is_identifier(word)) {
            if (!word.ends_with('e') || word.starts_with("0x") || word.starts_with("0X") || !take('+'))
                return literal(lower_case(word));
            return literal(word + "0") * Fraction{10}.power(primary());
        }
        if (take('(')) {
            std::vector<Fraction> values{sum()};
            while (take(',')) values.push_back(sum());
            if (!take(')')) throw NotExact();
            return function(word, values);
        }
        const auto named = names_->find(word);
        if (named == names_->end() || named->second != std::trunc(named->second) || std::abs(named->second) > 0x1p53)
            throw NotExact();
        return {static_cast<Whole>(named->second)};
    }

    std::string_view rest_;
    const std::map<std::string, double>* names_;
    int depth_ = 0;
};

}  // namespace

std::optional<WideNumber> exact_value(std::string_view formula, const std::map<std::string, double>& names) {
    try {
        const Fraction value = ExactReader(formula, names).whole();
        const auto quotient = value.top / value.bottom;
        const auto whole = static_cast<WideNumber>(quotient);
        const WideNumber sum =
            whole + static_cast<WideNumber>(value.top % value.bottom) / static_cast<WideNumber>(value.bottom);
        return std::trunc(sum) == whole ? sum : whole;  // A large number has no bits left for its fraction.
    } catch (const NotExact&) {
        return std::nullopt;
    }
}

}  // namespace passlens
