#include "host_code/host_values.hpp"

#include <bit>
#include <cmath>
#include <cstring>

namespace passlens {
namespace {

template <typename Number>
Number number_at(const uint8_t* bytes) {
    Number number{};
    std::memcpy(&number, bytes, sizeof number);
    return number;
}

}  // namespace

std::string literal_of(Scalar type, const uint8_t* bytes) {
    if (type == Scalar::f16) return fmt::format("0x{:04x}", number_at<uint16_t>(bytes));
    if (type == Scalar::u64) return fmt::format("{}ULL", number_at<uint64_t>(bytes));
    if (type == Scalar::i64) {
        // A minus is no part of a literal, and without it the least number is too large.
        const auto number = number_at<int64_t>(bytes);
        return number == INT64_MIN ? fmt::format("{}LL - 1", number + 1) : fmt::format("{}LL", number);
    }
    const double value = load_scalar(type, bytes);
    if (std::isinf(value)) return value > 0 ? "HUGE_VALF" : "-HUGE_VALF";
    if (type == Scalar::f32) return fmt::format("{:#}f", static_cast<float>(value));
    return type == Scalar::f64 ? fmt::format("{:#}", value) : fmt::format("{:.0f}", value);
}

std::string literals_of(const Argument& argument, const Parameter& parameter) {
    std::vector<std::string> literals;
    for (const Field& field : parameter.fields)
        literals.push_back(literal_of(field.type, &argument.value[field.offset]));
    return fmt::format("{}", fmt::join(literals, ", "));
}

bool is_plain_vector(const Parameter& parameter) {
    const size_t lanes = parameter.fields.size();
    const size_t size = size_of(parameter.element());
    for (size_t lane = 0; const Field& field : parameter.fields)
        if (field.is_pointer || field.type != parameter.element() || field.offset != size * lane++) return false;
    return (lanes == 3 || std::has_single_bit(lanes)) && lanes <= 16 && parameter.bytes == std::bit_ceil(lanes) * size;
}

std::string host_type(Scalar type, bool cuda) {
    constexpr const char* in_opencl[] = {"cl_uchar", "cl_char", "cl_ushort", "cl_short", "cl_uint",  "cl_int",
                                         "cl_ulong", "cl_long", "cl_half",   "cl_float", "cl_double"};
    constexpr const char* in_cuda[] = {"uint8_t",  "int8_t",  "uint16_t", "int16_t", "uint32_t", "int32_t",
                                       "uint64_t", "int64_t", "uint16_t", "float",   "double"};
    return (cuda ? in_cuda : in_opencl)[static_cast<size_t>(type)];
}

std::vector<std::string> struct_like(const std::string& name, const Argument& argument, const Parameter& parameter,
                                     bool cuda, const std::function<std::string(size_t)>& pointer_at) {
    std::vector<std::string> lines{""};
    std::vector<std::string> values;
    size_t end = 0;
    size_t alignment = 1;
    bool is_packed = false;
    const auto pad_to = [&](size_t offset) {
        if (offset <= end) return;
        lines.push_back(fmt::format("    char gap{}[{}];", end, offset - end));
        values.emplace_back("{}");
    };
    for (size_t index = 0; index < parameter.fields.size(); ++index) {
        const Field& field = parameter.fields[index];
        if (field.offset < end) continue;  // Bit-fields share their bytes.
        const size_t size = field.is_pointer ? sizeof(void*) : size_of(field.type);
        if (field.offset + size > parameter.bytes) break;
        pad_to(field.offset);
        lines.push_back(fmt::format("    {} field{};",
                                    field.is_texture   ? "cudaTextureObject_t"
                                    : field.is_pointer ? "const void*"
                                                       : host_type(field.type, cuda),
                                    index + 1));
        values.push_back(field.is_pointer ? pointer_at(index) : literal_of(field.type, &argument.value[field.offset]));
        is_packed |= field.offset % size != 0;
        alignment = std::max(alignment, size);
        end = field.offset + size;
    }
    pad_to(parameter.bytes);
    lines[0] =
        is_packed || parameter.bytes % alignment != 0 ? "const struct __attribute__((packed)) {" : "const struct {";
    lines.push_back(fmt::format("}} {}{{{}}};", name, fmt::join(values, ", ")));
    return lines;
}

}  // namespace passlens
