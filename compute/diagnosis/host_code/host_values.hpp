#pragma once

#include <functional>

#include "launch/job.hpp"

// Arguments that are passed by value, as C++ that gives exactly the job's bytes.
namespace passlens {

/// A literal for the number at `bytes`. A half is its bits.
std::string literal_of(Scalar type, const uint8_t* bytes);

/// Those of all fields, with commas between.
std::string literals_of(const Argument& argument, const Parameter& parameter);

/// Whether it is one or more numbers of one type, laid out as OpenCL and CUDA lay out a vector.
bool is_plain_vector(const Parameter& parameter);

/// "cl_int" or "int32_t".
std::string host_type(Scalar type, bool cuda);

/// The lines that declare `name`: a struct with the value's layout, since the host may not know the kernel's own type.
/// `pointer_at` gives the expression for the field of some index that is a pointer or texture.
std::vector<std::string> struct_like(const std::string& name, const Argument& argument, const Parameter& parameter,
                                     bool cuda, const std::function<std::string(size_t)>& pointer_at);

}  // namespace passlens
