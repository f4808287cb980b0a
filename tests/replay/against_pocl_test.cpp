// The replay's results beside those of a real OpenCL driver.
#include "base/text.hpp"
#include "support/kernels.hpp"

namespace passlens {
namespace {

constexpr int sample_count = 96;

class Builtins : public Kernels {
protected:
    /// Runs each expression of a, b and c on seeded inputs of a type, and compares the results as doubles.
    void compare(const std::string& type, const std::vector<std::string>& expressions, double low, double high,
                 double tolerance) {
        cv::RNG random(7);
        std::vector<double> inputs;
        for (int index = 0; index < 3 * sample_count; ++index)
            inputs.push_back(index < 2 ? (index == 0 ? low : high) : random.uniform(low, high));
        std::string source = fmt::format(
            "typedef {0} T; typedef {0}4 T4;\nkernel void k(global const double* in, global double* out) {{ int i = "
            "get_global_id(0), n;\n"
            "T a = in[i], b = in[i + {1}], c = in[i + 2 * {1}], t; T4 u = (T4)(a, b, c, a), v = u.zxyy;\n",
            type, sample_count);
        for (size_t index = 0; index < expressions.size(); ++index)
            source += fmt::format("out[{} * {} + i] = {};\n", index, sample_count, expressions[index]);
        const Job job =
            bind(source + "}", fmt::format("result = 'out'\nbuffers.in = {{ fill = [{:.17e}] }}\nbuffers.out = {{ type "
                                           "= 'f64', count = {} }}\n"
                                           "launch = [{{ name = 'k', global = [{}], args = ['in', 'out'] }}]",
                                           fmt::join(inputs, ", "), expressions.size() * sample_count, sample_count))
                .job;
        const Replay replay = check(job);
        ASSERT_EQ(replay.unfinished, "");
        EXPECT_THAT(kinds_of(replay), testing::IsEmpty());
        const auto ours = values_of<double>(replay.output);
        const auto theirs = values_of<double>(on_cpu(job));
        for (size_t index = 0; index < ours.size(); ++index) {
            const bool same = ours[index] == theirs[index] || (std::isnan(ours[index]) && std::isnan(theirs[index]));
            if (same || std::abs(ours[index] - theirs[index]) <= tolerance * std::max(1.0, std::abs(theirs[index])))
                continue;
            ADD_FAILURE() << type << ": " << expressions[index / sample_count] << " of " << inputs[index % sample_count]
                          << " is " << ours[index] << ", not " << theirs[index];
            index += sample_count - 1 - index % sample_count;
        }
    }

    static std::vector<std::string> calls(const std::string& names, const std::string& arguments) {
        std::vector<std::string> all;
        std::istringstream words(names);
        for (std::string name; words >> name;) all.push_back(name + arguments);
        return all;
    }

    static std::vector<std::string> joined(std::initializer_list<std::vector<std::string>> lists) {
        std::vector<std::string> all;
        for (const auto& list : lists) all.insert(all.end(), list.begin(), list.end());
        return all;
    }
};

TEST_F(Builtins, Mathematics) {
    const auto expressions =
        joined({calls("acos acosh acospi asin asinh asinpi atan atanh atanpi cbrt ceil cos cosh cospi erf erfc exp "
                      "exp2 exp10 expm1 fabs floor "
                      "lgamma log log2 log10 log1p logb ilogb rint round rsqrt sin sinh sinpi sqrt tan tanh tgamma "
                      "trunc degrees radians sign "
                      "isnan isinf isfinite isnormal signbit",
                      "(a)"),
                calls("atan2 atan2pi copysign fdim fmax fmin fmod hypot maxmag minmag nextafter pow powr remainder "
                      "step max min isless isequal",
                      "(a, b)"),
                calls("fma mad", "(a, b, c)"),
                {"mix(a, b, fabs(c) / 4)", "mix(u, v, fabs(c) / 4).y", "clamp(u, min(b, c), max(b, c)).x"},
                calls("dot distance", "(u, v)"),
                {"fract(a, &t) + t", "modf(a, &t) + t", "sincos(a, &t) + t", "frexp(a, &n) + n", "remquo(a, b, &n)",
                 "ldexp(a, 3)", "pown(a, 3)", "rootn(a, 3)", "clamp(a, (T)-1, (T)1)", "smoothstep((T)-1, (T)2, u).y",
                 "length(u)", "normalize(u).z", "cross(u, v).x", "select(u, v, u < v).y", "any(u < v)", "all(u <= v)",
                 "shuffle(convert_float4(u), (uint4)(2, 0, 1, 3)).x", "sin(u).z"}});
    compare("float",
            joined({expressions,
                    calls("native_sin native_exp half_exp native_recip", "(a)"),
                    {"fast_length(u)", "fast_normalize(u).y", "half_sin(a)", "half_cos(u).z"}}),
            -3.9, 3.9, 1e-3);
    compare("double", expressions, -3.9, 3.9, 1e-11);
}

TEST_F(Builtins, Integers) {
    const auto expressions = joined({calls("abs clz popcount", "(a)"),
                                     calls("abs_diff add_sat sub_sat hadd rhadd max min mul_hi rotate", "(a, b)"),
                                     calls("mad_hi mad_sat bitselect select", "(a, b, c)"),
                                     {"clamp(a, min(b, c), max(b, c))", "mad_hi(u, v, u).y", "add_sat(u, v).z",
                                      "(T)(a << b)", "(T)(a >> b)", "a / (b | 1)"}});
    compare("uchar", expressions, 0, 255, 0);
    compare("short",
            joined({expressions, {"upsample(a, (ushort)b)", "mul24((int)a, (int)b)", "mad24((int)a, (int)b, (int)c)"}}),
            -32767, 32767, 0);
    compare("int", expressions, -2147483647, 2147483647, 0);
    compare("ulong", expressions, 0, 1.8e19, 0);
}

TEST_F(Builtins, Conversions) {
    std::vector<std::string> expressions{"as_uint(a)",
                                         "as_uchar4(a).y",
                                         "(vstore_half(a, 0, (half*)&n), vload_half(0, (half*)&n))",
                                         "(vstore_half_rtz(a, 0, (half*)&n), vload_half(0, (half*)&n))",
                                         "(vstore_half2_rtp(u.xy, 0, (half*)&n), vload_half(1, (half*)&n))",
                                         "convert_uchar4_sat_rte(u).y"};
    for (const std::string type : {"char", "uchar", "short", "ushort", "int", "uint", "long", "ulong"})
        for (const std::string mode : {"", "_rte", "_rtp", "_rtn"})
            expressions.insert(expressions.end(), {fmt::format("convert_{}_sat{}(a)", type, mode),
                                                   fmt::format("convert_{}_sat{}(a * a * a * a * b)", type, mode)});
    compare("float", expressions, -300, 300, 0);
}

TEST_F(Kernels, ImagesAndSamplersAgreeWithTheDriver) {
    image = noise(13, 12, CV_8UC4);
    const std::string source =
        R"(kernel void k(read_only image2d_t a, read_only image3d_t volume, sampler_t s, float scale, global float4* out) {
        int x = get_global_id(0), y = get_global_id(1);
        float2 at = (float2)(x - 4.3f, y - 3.6f) * scale;
        out[y * 20 + x] = read_imagef(a, s, at) + read_imagef(a, (int2)(x % 13, y % 12)) + get_image_dim(a).y +
                          read_imagef(volume, (int4)(x % 13, y % 4, y % 3, 0)) + get_image_depth(volume) + get_image_channel_order(a) % 8;
    })";
    for (const std::string sampler :
         {"clamp, nearest", "clamp_to_edge, nearest", "clamp_to_edge, linear", "clamp, linear",
          "repeat, nearest, normalized", "mirrored_repeat, nearest, normalized", "repeat, linear, normalized",
          "mirrored_repeat, linear, normalized"}) {
        const Job job = bind(source, fmt::format(R"(result = 'out'
            buffers.a = {{ fill = 'image', image2d = true }}
            buffers.volume = {{ fill = 'image', image2d = true, layers = 3 }}
            buffers.out = {{ type = 'f32', count = 1600 }}
            launch = [{{ name = 'k', global = [20, 20], args = ['a', 'volume', 'sampler({})', {}, 'out'] }}])",
                                                 sampler, sampler.ends_with("normalized") ? 0.11 : 1))
                            .job;
        const Replay replay = check(job);
        ASSERT_EQ(replay.verdict(), "clean") << replay.unfinished;
        EXPECT_THAT(values_of<float>(replay.output),
                    testing::Pointwise(testing::FloatNear(1e-4), values_of<float>(on_cpu(job))))
            << sampler;
    }
}

TEST_F(Kernels, ValuesAndPrintfAgreeWithTheDriver) {
    const Job job = bind(R"(typedef struct { char c; float3 v; long big; short pair[2]; } S;
        kernel void k(S s, uchar2 u, double d, global int* out) {
            out[0] = s.c + s.v.z + s.big + s.pair[1] + u.y + d + get_work_dim() + get_num_groups(2) + get_global_size(0);
            printf("%d %05.1f %s|%#x %v2hhu %c %lu%%\n", s.c, d, "text", 255, u, 'q', s.big);
        })",
                         R"(result = 'out'
        buffers.out = { type = 'i32', count = 1 }
        launch = [{ name = 'k', global = [1, 1, 1], args = [[-3, [0, 0, 20], 4000, [0, 'width']], [1, 200], 2.5, 'out'] }])")
                        .job;
    const Output ours = check(job).output;
    const Output theirs = on_cpu(job);
    EXPECT_EQ(values_of<int>(ours)[0], -3 + 20 + 4000 + 37 + 200 + 2 + 3 + 1 + 1);
    EXPECT_EQ(result_of(ours), result_of(theirs));
    EXPECT_EQ(ours.printed, "-3 002.5 text|0xff 1,200 q 4000%\n");
    EXPECT_EQ(ours.printed, theirs.printed);
}

TEST_F(Kernels, OpenClThreeIsGuessedAndAgreesWithTheDriver) {
    image = noise(37, 23, CV_8U);
    const GuessedDocument guessed =
        guess_document(document_of(R"(kernel void k(global const uchar* in, global uchar* out) {
            const size_t at = get_global_linear_id();
            out[at] = ctz(in[at]) + __OPENCL_C_VERSION__ / 10;
        })",
                                   "options = '-cl-std=CL3.0'"),
                       "", {worker}, {});
    const Job job = bind_document(guessed.document, guessed.inspection).job;
    const Replay replay = check(job);
    ASSERT_EQ(replay.verdict(), "clean") << replay.unfinished;
    EXPECT_EQ(result_of(replay.output), result_of(on_cpu(job)));
}

TEST_F(Kernels, RectangularTransfersAgreeWithTheDriver) {
    const KernelJob kernel = bind(
        "kernel void k(global uchar* a, int pitch) { a[get_global_id(1) * pitch + get_global_id(0) + 1] ^= 255; }", R"(
        result = 'a'
        readback = { region = [10, 5], device_origin = [1, 0], host_origin = [3, 2], fill = 'image' }
        buffers.a = { fill = 'image', pitch = 64, upload = { region = [10, 5], host_origin = [3, 2], device_origin = [1, 0] } }
        launch = [{ name = 'k', global = [10, 5], args = ['a', 'a_pitch'] }])");
    cv::Mat wanted = image.clone();
    cv::Mat inverted = wanted({3, 2, 10, 5});
    inverted ^= 255;
    const Replay replay = check(kernel.job);
    EXPECT_EQ(replay.verdict(), "clean");
    EXPECT_TRUE(same_pixels(kernel.picture_of(replay.output), wanted));
    EXPECT_TRUE(same_pixels(kernel.picture_of(on_cpu(kernel.job)), wanted));
}

}  // namespace
}  // namespace passlens
