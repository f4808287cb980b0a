#pragma once

#include <memory>

#include "opencl_layer/blocks.hpp"
#include "opencl_layer/driver.hpp"

// What the layer knows of the program's objects. A handle's entry stays until the driver gives the handle out again.
namespace passlens::layer {

struct Mapping {
    Block device, host;
    bool writes = false;
    /// A non-blocking map gives the program watched pages of ours, in place of the driver's memory.
    std::shared_ptr<void> stand_in;
    uint8_t* drivers = nullptr;
};

/// A buffer, a sub-buffer, an image, or shared virtual memory.
struct MemoryObject {
    std::string name;
    int allocation = -1;
    size_t bytes = 0;
    cl_mem handle = nullptr;
    uint8_t* shared = nullptr;  ///< The address of shared virtual memory.
    bool is_read_only = false;
    int references = 1;  ///< The program's, and one for each object that lies in it.

    std::shared_ptr<MemoryObject> whole;  ///< In which it lies.
    size_t offset = 0;                    ///< In that.

    std::optional<ImageKind> image;
    Layout layout;  ///< Of an image.
    /// Where the host's commands find all of them. That is not `allocation` if they lie in `whole` or in another order.
    Block pixels;
    std::vector<size_t> channel_places;  ///< See PixelFormat.
    cl_image_format format{};

    std::span<uint8_t> host_memory;  ///< With CL_MEM_USE_HOST_PTR.
    Bytes first_contents;            ///< Of that, until it is first used.
    std::vector<Mapping> mappings;
    std::string gap;  ///< Why no launch with it can be replayed, as in "a pipe".

    bool is_released() const { return references <= 0; }
    Block all() const { return image ? pixels : device_block(allocation, 0, {bytes}); }
    /// The pixels that a call names by an origin and a region.
    Block pixels_at(const size_t* origin, const size_t* region) const;
    /// The same pixels in the host's memory.
    Block host_pixels(const void* memory, const size_t* region, size_t row_pitch, size_t slice_pitch) const;
};
using MemoryPointer = std::shared_ptr<MemoryObject>;

struct ProgramObject {
    Source source;
    std::string gap = "its program was made from a binary or from IL, not from source";
    std::map<cl_device_id, int> numbers;  ///< In the journal, once it has been launched on a device.
};

struct KernelArgument {
    Argument recorded;
    std::vector<MemoryPointer> memories;
    bool is_set = false;
    bool is_host_pointer = false;
};

struct KernelObject {
    std::shared_ptr<ProgramObject> program = std::make_shared<ProgramObject>();
    std::string name = "a kernel";
    std::vector<KernelArgument> arguments;
    std::string gap;
};

}  // namespace passlens::layer
