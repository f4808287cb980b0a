// The values of the built-in functions that the CPU's driver lacks, beside plain C++.
#include <cmath>
#include <numeric>
#include <random>

#include "handmade.hpp"

namespace passlens {
namespace {

double value_of_half(int bits) {
    const auto narrow = static_cast<uint16_t>(bits);
    return load_scalar(Scalar::f16, reinterpret_cast<const uint8_t*>(&narrow));
}

/// The halves on either side of a number, from a list of them all.
std::pair<double, double> halves_around(double number) {
    static const std::set<double> all = [] {
        std::set<double> values;
        for (int bits = 0; bits <= 0x7c00; ++bits) values.insert({value_of_half(bits), -value_of_half(bits)});
        return values;
    }();
    return {*std::prev(all.upper_bound(number)), *all.lower_bound(number)};
}

double nearest_half(double number) {
    uint16_t bits = 0;
    store_scalar(Scalar::f16, number, reinterpret_cast<uint8_t*>(&bits));
    return value_of_half(bits);
}

class OpenClValues : public Handmade {
protected:
    /// Each expression's int for each input, which is `n` to the kernel.
    std::vector<std::vector<int>> evaluate(const std::string& before, const std::vector<std::string>& expressions,
                                           const std::vector<int>& inputs, size_t group = 1) {
        std::string body;
        for (size_t index = 0; index < expressions.size(); ++index)
            body += fmt::format("out[{} + i] = {};\n", index * inputs.size(), expressions[index]);
        recording = {};
        add_program("k.cl", fmt::format("#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
                                        "kernel void k(global int* in, global int* out) {{\n"
                                        "int i = get_global_id(0), n = in[i]; {}\n{}}}",
                                        before, body));
        recording.programs[0].options = {"-cl-std=CL2.0"};
        const int in = add_ints("in", inputs.size(), inputs);
        const int out = add_ints("out", inputs.size() * expressions.size());
        issue(recording.add(Launch{
            .kernel = "k", .global = {inputs.size()}, .local = {group}, .arguments = {buffer(in), buffer(out)}}));
        read_back(out);
        const Replay replay = check();
        EXPECT_EQ(replay.unfinished, "");
        EXPECT_THAT(faults_of(replay), testing::IsEmpty());
        const std::vector<int> all = ints_of(replay.output.results.at(0));
        std::vector<std::vector<int>> results;
        for (auto first = all.begin(); first != all.end(); first += std::ssize(inputs))
            results.emplace_back(first, first + std::ssize(inputs));
        return results;
    }

    std::vector<int> seeded(size_t count, int low, int high) {
        std::vector<int> values(count);
        for (int& value : values) value = std::uniform_int_distribution(low, high)(random_);
        return values;
    }

private:
    std::mt19937 random_{13};
};

TEST_F(OpenClValues, HalvesAreRoundedAsAsked) {
    std::vector<int> inputs = seeded(2000, std::bit_cast<int>(1e-9F), std::bit_cast<int>(1e5F));
    for (const float edge : {0.0F, 1.0F, 65504.0F, 65519.0F, 65520.0F, 2049.0F, 0x1p-25F, 0x1p-14F, 1e30F, INFINITY})
        inputs.insert(inputs.end(), 2, std::bit_cast<int>(edge));
    for (size_t index = 0; index < inputs.size(); index += 2) inputs[index] |= INT_MIN;
    for (const std::string mode : {"", "_rte", "_rtz", "_rtp", "_rtn"}) {
        std::vector<std::string> forms;
        for (const std::string from : {"f", "d"})
            forms.insert(forms.end(),
                         {fmt::format("as_ushort(convert_half{}({}))", mode, from),
                          fmt::format("as_ushort(convert_half4{}({}4).w)", mode, from),
                          fmt::format("(vstore_half{}({}, 1, h), as_ushort(h[1]))", mode, from),
                          fmt::format("(vstore_half4{}({}4, 0, h), as_ushort((half)vload_half(3, h)))", mode, from)});
        // The double lies just beside the float, where rounding twice would go wrong.
        const auto results =
            evaluate("float f = as_float(n); double d = f * (1 + 0x1p-40); float4 f4 = f; double4 d4 = d; half h[4];",
                     forms, inputs);
        for (size_t form = 0; form < forms.size(); ++form)
            for (size_t index = 0; index < inputs.size(); ++index) {
                const double number = std::bit_cast<float>(inputs[index]) * (form < forms.size() / 2 ? 1 : 1 + 0x1p-40);
                const auto [below, above] = halves_around(number);
                const bool is_down = mode == "_rtn" || (mode == "_rtz" && number > 0);
                const double wanted = mode.empty() || mode == "_rte" ? nearest_half(number) : is_down ? below : above;
                ASSERT_EQ(value_of_half(results[form][index]), wanted) << forms[form] << " of " << number;
            }
    }
}

TEST_F(OpenClValues, HalfFunctionsAreWithinAStepOfTheExactValue) {
    using Exact = double (*)(double, double);
    // clang-format off
    const std::vector<std::tuple<std::string, bool, Exact>> functions{
        {"a + b", true, [](double a, double b) { return a + b; }},
        {"(u * v).z", true, [](double a, double b) { return a * b; }},
        {"(u / v).y", true, [](double a, double b) { return a / b; }},
        {"a * b + a", true, [](double a, double b) { return nearest_half(a * b) + a; }},
        {"(u * v + u).x", true, [](double a, double b) { return nearest_half(a * b) + a; }},
        {"fma(u, v, u).x", true, [](double a, double b) { return a * b + a; }},
        {"sqrt(fabs(a))", true, [](double a, double) { return std::sqrt(std::abs(a)); }},
        {"fmod(u, v).y", true, [](double a, double b) { return std::fmod(a, b); }},
        {"floor(a)", true, [](double a, double) { return std::floor(a); }},
        {"ldexp(u, -12).x", true, [](double a, double) { return std::ldexp(a, -12); }},
        {"clamp(u, -1.0h, 2.0h).z", true, [](double a, double) { return std::clamp(a, -1.0, 2.0); }},
        {"select(u, v, isless(u, v)).x", true, [](double a, double b) { return std::max(a, b); }},
        {"fract(a, &t)", true, [](double a, double) { return std::min(a - std::floor(a), 1 - 0x1p-11); }},
        {"(modf(a, &t), t)", true, [](double a, double) { return std::trunc(a); }},
        {"convert_char_sat_rtp(a)", true, [](double a, double) { return std::clamp(std::ceil(a), -128.0, 127.0); }},
        {"isnormal(u).y", true, [](double a, double) { return std::abs(a) >= 0x1p-14 ? -1.0 : 0.0; }},
        {"nextafter(a, b)", true, [](double a, double b) { return a < b ? halves_around(a + 1e-9).second : a > b ? halves_around(a - 1e-9).first : a; }},
        {"sin(u).z", false, [](double a, double) { return std::sin(a); }},
        {"exp(a)", false, [](double a, double) { return std::exp(a); }},
        {"atan2(a, b)", false, [](double a, double b) { return std::atan2(a, b); }},
        {"dot(u, v)", false, [](double a, double b) { return 3 * a * b; }},
        {"length((half2)(a, b))", false, [](double a, double b) { return std::hypot(a, b); }}};
    // clang-format on
    std::vector<int> inputs = seeded(1000, INT_MIN, INT_MAX);
    for (int& input : inputs) input = (input & ~0x20002000) | 0x00010001;  // Neither zero nor large.
    std::vector<std::string> expressions;
    for (const auto& function : functions)
        expressions.push_back(fmt::format("as_ushort((half)({}))", std::get<0>(function)));
    const auto results =
        evaluate("half a = as_half2(n).x, b = as_half2(n).y, t; half3 u = a, v = b;", expressions, inputs);
    for (size_t row = 0; const auto& [expression, is_exact, exact] : functions) {
        for (size_t index = 0; index < inputs.size(); ++index) {
            const double number = exact(value_of_half(inputs[index]), value_of_half(inputs[index] >> 16));
            const auto [below, above] =
                is_exact ? std::pair(nearest_half(number), nearest_half(number)) : halves_around(number);
            ASSERT_THAT(value_of_half(results[row][index]), testing::AnyOf(below, above))
                << expression << " of " << inputs[index];
        }
        ++row;
    }
}

TEST_F(OpenClValues, ScansAndReductionsAgreeWithLoops) {
    constexpr int group = 40;
    const std::vector<int> inputs = seeded(100, -100, 100);
    const std::map<std::string, std::function<int(int, int)>> operations{
        {"add", std::plus()}, {"min", [](int a, int b) { return std::min(a, b); }}, {"max", [](int a, int b) {
                                                                                         return std::max(a, b);
                                                                                     }}};
    for (const auto& [prefix, width] :
         {std::pair{"work_group_", group}, {"sub_group_", 32}, {"sub_group_non_uniform_", 32}})
        for (const auto& [name, operation] : operations) {
            std::vector<std::string> expressions;
            for (const char* type : {"int", "long", "float", "double"})
                for (const char* how : {"reduce", "scan_inclusive", "scan_exclusive"})
                    expressions.push_back(fmt::format("convert_int_sat({}{}_{}(({})n))", prefix, how, name, type));
            const auto results = evaluate("", expressions, inputs, group);
            const int identity = name == "add" ? 0 : name == "min" ? INT_MAX : INT_MIN;
            for (int item = 0; item < std::ssize(inputs); ++item) {
                const int first = item - item % group % width;
                const int ends[] = {std::min({first + width, item - item % group + group, 100}), item + 1, item};
                for (size_t row = 0; row < expressions.size(); ++row)
                    ASSERT_EQ(results[row][item], std::accumulate(inputs.begin() + first,
                                                                  inputs.begin() + ends[row % 3], identity, operation))
                        << expressions[row] << " in " << item;
            }
        }
}

TEST_F(OpenClValues, ProgramScopeVariablesAndTheirAddressesLastBetweenLaunches) {
    add_program("k.cl", R"(global int total = 5; global int* global kept;
        kernel void keep(global int* out) { kept = &total; }
        kernel void add(global int* out) { *out = *kept += 2; })");
    recording.programs[0].options = {"-cl-std=CL2.0"};
    const int out = add_ints("out", 1);
    for (const char* kernel : {"keep", "add", "add"})
        issue(recording.add(Launch{.kernel = kernel, .global = {1}, .arguments = {buffer(out)}}));
    read_back(out);
    const Replay replay = check();
    EXPECT_EQ(replay.verdict(), "clean");
    EXPECT_THAT(ints_of(replay.output.results.at(0)), testing::ElementsAre(9));
}

}  // namespace
}  // namespace passlens
