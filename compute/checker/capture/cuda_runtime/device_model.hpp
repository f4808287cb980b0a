#pragma once

#include <cstddef>

// The GPU that programs are told of. It is small, since many size their work by it.
namespace passlens::cuda {

constexpr int processor_count = 4;
constexpr size_t pitch_alignment = 512, texture_pitch_alignment = 32;

}  // namespace passlens::cuda
