#include "canvas/code_words.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <set>
#include <sstream>

namespace passlens {
namespace {

enum class Tongue { both, opencl, cuda };

/// Each of `words` stands with each of `endings`, of which "-" is the empty one.
struct WordGroup {
    Tongue tongue;
    CodeShade shade;
    const char* words;
    const char* endings = "-";
};

constexpr WordGroup word_groups[] = {
    {Tongue::both, CodeShade::keyword,
     "if else for while do return break continue switch case default goto const static inline typedef struct union "
     "enum volatile sizeof extern true false"},
    {Tongue::opencl, CodeShade::keyword,
     "kernel global local constant private read_only write_only read_write restrict __kernel __global __local "
     "__constant __private __read_only __write_only __read_write __attribute__"},
    {Tongue::cuda, CodeShade::keyword,
     "template typename auto class namespace using constexpr nullptr static_cast reinterpret_cast __global__ "
     "__device__ __host__ __shared__ __constant__ __managed__ __restrict__ __forceinline__ __launch_bounds__"},
    {Tongue::both, CodeShade::type, "void bool unsigned signed size_t ptrdiff_t char short int long float double half"},
    {Tongue::opencl, CodeShade::type, "char uchar short ushort int uint long ulong float double half", "- 2 3 4 8 16"},
    {Tongue::opencl, CodeShade::type, "image1d_t image2d_t image3d_t image2d_array_t sampler_t event_t"},
    {Tongue::cuda, CodeShade::type, "char uchar short ushort int uint long ulong float double", "2 3 4"},
    {Tongue::cuda, CodeShade::type, "int uint", "8_t 16_t 32_t 64_t"},
    {Tongue::cuda, CodeShade::type,
     "dim3 cudaError_t cudaStream_t cudaEvent_t cudaTextureObject_t cudaSurfaceObject_t"},
    {Tongue::both, CodeShade::built_in,
     "min max abs printf sqrt rsqrt exp exp2 log log2 pow sin cos tan atan2 hypot fabs floor ceil round rint trunc "
     "fmin fmax fmod fma isnan isinf isfinite"},
    {Tongue::opencl, CodeShade::built_in,
     "get_work_dim get_global_id get_global_size get_global_offset get_local_id get_local_size get_group_id "
     "get_num_groups get_sub_group_id get_sub_group_size get_sub_group_local_id barrier work_group_barrier "
     "sub_group_barrier mem_fence read_mem_fence write_mem_fence async_work_group_copy async_work_group_strided_copy "
     "wait_group_events prefetch clamp mix mad mad24 mul24 select dot cross length distance normalize smoothstep "
     "abs_diff add_sat sub_sat popcount native_exp native_sqrt native_divide vload_half vstore_half get_image_width "
     "get_image_height get_image_dim CLK_LOCAL_MEM_FENCE CLK_GLOBAL_MEM_FENCE CLK_NORMALIZED_COORDS_FALSE "
     "CLK_NORMALIZED_COORDS_TRUE CLK_FILTER_NEAREST CLK_FILTER_LINEAR"},
    {Tongue::opencl, CodeShade::built_in, "CLK_ADDRESS_", "NONE CLAMP CLAMP_TO_EDGE REPEAT MIRRORED_REPEAT"},
    {Tongue::opencl, CodeShade::built_in, "atomic_", "add sub inc dec min max and or xor xchg cmpxchg"},
    {Tongue::opencl, CodeShade::built_in, "work_group_reduce_ sub_group_reduce_", "add min max"},
    {Tongue::opencl, CodeShade::built_in, "read_image write_image", "f i ui"},
    {Tongue::opencl, CodeShade::built_in, "vload vstore", "2 3 4 8 16"},
    {Tongue::opencl, CodeShade::built_in, "convert_float as_float as_int as_uint", "- 2 3 4 8 16"},
    {Tongue::opencl, CodeShade::built_in, "convert_uchar convert_short convert_ushort convert_int convert_uint",
     "- _sat _sat_rte 3 3_sat 3_sat_rte 4 4_sat 4_sat_rte"},
    {Tongue::cuda, CodeShade::built_in,
     "threadIdx blockIdx blockDim gridDim warpSize __syncthreads __syncwarp __threadfence __threadfence_block "
     "__activemask __ballot_sync __all_sync __any_sync __shfl_sync __shfl_up_sync __shfl_down_sync __shfl_xor_sync "
     "__ldg __popc __saturatef __expf __fdividef __float2int_rn __float2half __half2float tex1Dfetch tex2D surf2Dread "
     "surf2Dwrite cudaMalloc cudaMallocPitch cudaMallocManaged cudaFree cudaMemcpy cudaMemcpy2D cudaMemcpyAsync "
     "cudaMemcpyToSymbol cudaMemset cudaMemcpyHostToDevice cudaMemcpyDeviceToHost cudaMemcpyDeviceToDevice "
     "cudaDeviceSynchronize cudaStreamSynchronize cudaGetLastError cudaGetErrorString cudaSuccess"},
    {Tongue::cuda, CodeShade::built_in, "sqrt rsqrt exp log pow sin cos fabs floor ceil round rint fmin fmax fma", "f"},
    {Tongue::cuda, CodeShade::built_in, "atomic", "Add Sub Inc Dec Min Max And Or Xor Exch CAS"},
    {Tongue::cuda, CodeShade::built_in, "make_uchar make_int make_uint make_float", "2 3 4"},
};

using Vocabulary = std::map<std::string, CodeShade, std::less<>>;

Vocabulary words_without(Tongue left_out) {
    Vocabulary all;
    for (const WordGroup& group : word_groups) {
        if (group.tongue == left_out) continue;
        std::istringstream words(group.words);
        for (std::string word; words >> word;) {
            std::istringstream endings(group.endings);
            for (std::string ending; endings >> ending;) all[ending == "-" ? word : word + ending] = group.shade;
        }
    }
    return all;
}

const Vocabulary& vocabulary(bool is_cuda) {
    static const Vocabulary each[] = {words_without(Tongue::cuda), words_without(Tongue::opencl)};
    return each[is_cuda ? 1 : 0];
}

CodeShade shade_of_word(std::string_view word) {
    for (const bool is_cuda : {false, true})
        if (const auto known = vocabulary(is_cuda).find(word); known != vocabulary(is_cuda).end()) return known->second;
    return CodeShade::plain;
}

bool is_decimal_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

size_t end_of_word(std::string_view code, size_t from) {
    return std::find_if_not(code.begin() + from, code.end(), is_word_letter) - code.begin();
}

/// One that is not closed ends with its line.
size_t length_of_quotation(std::string_view code) {
    size_t at = 1;
    while (at < code.size() && code[at] != code[0] && code[at] != '\n') at += code[at] == '\\' ? 2 : 1;
    return std::min(at + 1, code.size());
}

size_t length_of_number(std::string_view code) {
    size_t at = end_of_word(code, 1);
    while (at < code.size() && (code[at] == '.' || code[at] == '\'')) at = end_of_word(code, at + 1);
    return at;
}

/// `code` is not empty.
std::pair<std::string_view, CodeShade> first_token(std::string_view code) {
    if (code.starts_with("//")) return {code.substr(0, code.find_first_of("\r\n")), CodeShade::comment};
    if (code.starts_with("/*"))
        return {code.substr(0, std::min(code.find("*/", 2), code.size()) + 2), CodeShade::comment};
    if (code[0] == '"' || code[0] == '\'') return {code.substr(0, length_of_quotation(code)), CodeShade::literal};
    if (is_decimal_digit(code[0]) || (code[0] == '.' && code.size() > 1 && is_decimal_digit(code[1])))
        return {code.substr(0, length_of_number(code)), CodeShade::literal};
    if (code[0] == '#') return {code.substr(0, end_of_word(code, 1)), CodeShade::keyword};
    if (!is_word_letter(code[0])) return {code.substr(0, 1), CodeShade::plain};
    const std::string_view word = code.substr(0, end_of_word(code, 0));
    return {word, shade_of_word(word)};
}

}  // namespace

bool is_word_letter(char letter) {
    const auto byte = static_cast<unsigned char>(letter);
    return byte >= 0x80 || std::isalnum(byte) != 0 || letter == '_';
}

std::vector<CodeShade> shades_of(std::string_view code) {
    std::vector<CodeShade> shades;
    while (shades.size() < code.size()) {
        const auto [token, shade] = first_token(code.substr(shades.size()));
        shades.insert(shades.end(), token.size(), shade);
    }
    return shades;
}

uint32_t rgb_of(CodeShade shade, bool on_dark) {
    constexpr uint32_t dark[shade_count] = {0xe8e8ea, 0x8f949c, 0xf0c674, 0xcc9fe8, 0x7db8f5, 0x5fd3b0};
    constexpr uint32_t light[shade_count] = {0x1c1c20, 0x6a6f78, 0x8a5a00, 0x7a2ea8, 0x1a5fb0, 0x00694d};
    return (on_dark ? dark : light)[static_cast<size_t>(shade)];
}

std::vector<std::string> completions(std::string_view start, std::string_view code, bool is_cuda) {
    if (vocabulary(is_cuda).contains(start)) return {};
    std::set<std::string> found;
    for (const auto& [word, shade] : vocabulary(is_cuda))
        if (word.starts_with(start)) found.insert(word);
    for (int uses = 0; !code.empty();) {
        const auto [token, shade] = first_token(code);
        code.remove_prefix(token.size());
        if (shade != CodeShade::plain || !is_word_letter(token[0]) || !token.starts_with(start)) continue;
        if (token != start)
            found.emplace(token);
        else if (++uses > 1)
            return {};
    }
    return {found.begin(), found.end()};
}

}  // namespace passlens
