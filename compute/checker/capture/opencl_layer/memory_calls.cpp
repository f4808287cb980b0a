// Buffers, images, samplers and shared virtual memory, from their making to their release.
#include "opencl_layer/enqueue.hpp"
#include "opencl_layer/image_formats.hpp"

namespace passlens::layer {
namespace {

Allocation plain_allocation(const MemoryObject& memory, cl_mem_flags flags) {
    return {.name = memory.name,
            .layout = Layout::list_of(Scalar::u8, memory.bytes),
            .is_untyped = true,
            .permission = (flags & CL_MEM_READ_ONLY) != 0    ? Permission::read_only
                          : (flags & CL_MEM_WRITE_ONLY) != 0 ? Permission::write_only
                                                             : Permission::read_write};
}

/// Returns its region.
std::array<size_t, 3> describe_image(MemoryObject& memory, cl_mem_object_type type, Allocation& allocation) {
    const std::map<cl_mem_object_type, ImageKind> kinds{{CL_MEM_OBJECT_IMAGE1D, ImageKind::line},
                                                        {CL_MEM_OBJECT_IMAGE1D_BUFFER, ImageKind::line_buffer},
                                                        {CL_MEM_OBJECT_IMAGE1D_ARRAY, ImageKind::line_array},
                                                        {CL_MEM_OBJECT_IMAGE2D, ImageKind::plane},
                                                        {CL_MEM_OBJECT_IMAGE2D_ARRAY, ImageKind::plane_array},
                                                        {CL_MEM_OBJECT_IMAGE3D, ImageKind::volume}};
    const auto side = [&](cl_image_info name) {
        return std::max<size_t>(info<size_t>(driver->clGetImageInfo, memory.handle, name), 1);
    };
    const ImageKind kind = kinds.at(type);
    const bool has_rows = kind == ImageKind::plane || kind == ImageKind::plane_array || kind == ImageKind::volume;
    const size_t layers = kind == ImageKind::volume                                         ? side(CL_IMAGE_DEPTH)
                          : kind == ImageKind::line_array || kind == ImageKind::plane_array ? side(CL_IMAGE_ARRAY_SIZE)
                                                                                            : 1;
    const std::array region{side(CL_IMAGE_WIDTH), has_rows ? side(CL_IMAGE_HEIGHT) : layers, has_rows ? layers : 1};
    memory.format = info<cl_image_format>(driver->clGetImageInfo, memory.handle, CL_IMAGE_FORMAT);
    const std::optional<PixelFormat> known = pixel_format_of(memory.format);
    if (!known) memory.gap = "an image whose channels are packed, or are other than R, RG, RGBA, BGRA or ARGB";
    const PixelFormat format = known.value_or(PixelFormat{Scalar::u8, side(CL_IMAGE_ELEMENT_SIZE)});
    allocation.layout = memory.layout =
        Layout{format.type, format.channels, region[0], region[1] * region[2]}.unpadded();
    allocation.image = memory.image = kind;
    memory.channel_places = format.places;
    allocation.layers = layers;
    allocation.normalized = format.normalized;
    allocation.is_untyped = false;
    memory.bytes = memory.layout.bytes();
    return region;
}

struct HostSource {
    const void* memory = nullptr;
    size_t row_pitch = 0, slice_pitch = 0;
    cl_mem whole = nullptr;
};

void place_image(Capture& capture, MemoryObject& memory, cl_mem_object_type type, const HostSource& source,
                 Allocation& allocation) {
    const std::array<size_t, 3> region = describe_image(memory, type, allocation);
    const Extent extent{memory.layout.row_bytes(), region[1], region[2]};
    memory.pixels = device_block(capture.journal.allocation_count(), 0, extent);
    if (memory.whole) memory.pixels = device_block(memory.whole->allocation, 0, extent).pitched(source.row_pitch, 0);
    if (!memory.channel_places.empty() && !memory.pixels.is_dense())
        memory.gap = "a BGRA or ARGB image that is made from a buffer with padded rows";
    if (memory.whole && memory.whole->image) memory.gap = "an image that is made from another";
    if (source.memory)
        allocation.contents =
            memory.host_pixels(source.memory, region.data(), source.row_pitch, source.slice_pitch).gathered();
}

void place_buffer(Capture& capture, MemoryObject& memory, const HostSource& source, Allocation& allocation) {
    if (const MemoryPointer shared = capture.shared_memory(memory.host_memory.data());
        shared && !shared->is_released()) {
        memory.whole = shared;
        memory.offset = std::exchange(memory.host_memory, {}).data() - shared->shared;
    } else if (memory.whole) {
        memory.offset = info<size_t>(driver->clGetMemObjectInfo, memory.handle, CL_MEM_OFFSET);
    } else if (source.memory) {
        allocation.contents = host_block(source.memory, {memory.bytes}).gathered();
        if (!memory.host_memory.empty()) memory.first_contents = allocation.contents;
    }
    if (memory.whole && memory.whole->whole) {
        memory.offset += memory.whole->offset;
        memory.whole = memory.whole->whole;
    }
    if (memory.whole) allocation.part_of = {memory.whole->allocation, memory.offset};
}

cl_mem noted_memory(cl_mem handle, const HostSource& source, const char* gap = "") {
    if (!handle) return handle;
    const auto flags = info<cl_mem_flags>(driver->clGetMemObjectInfo, handle, CL_MEM_FLAGS);
    const auto type = info<cl_mem_object_type>(driver->clGetMemObjectInfo, handle, CL_MEM_TYPE);
    const bool is_image = type != CL_MEM_OBJECT_BUFFER && type != CL_MEM_OBJECT_PIPE;
    const Locked capture;
    const auto memory = std::make_shared<MemoryObject>(
        MemoryObject{.name = capture->next_name(is_image ? "image" : "buffer"),
                     .bytes = std::max<size_t>(info<size_t>(driver->clGetMemObjectInfo, handle, CL_MEM_SIZE), 1),
                     .handle = handle,
                     .is_read_only = (flags & CL_MEM_READ_ONLY) != 0,
                     .whole = capture->memory(source.whole),
                     .gap = gap});
    if ((flags & CL_MEM_USE_HOST_PTR) != 0 && source.memory)
        memory->host_memory = host_block(source.memory, {memory->bytes}).host_span();
    Allocation allocation = plain_allocation(*memory, flags);
    if (is_image)
        place_image(*capture, *memory, type, source, allocation);
    else
        place_buffer(*capture, *memory, source, allocation);
    if (!memory->channel_places.empty() && !memory->whole) {
        Allocation stored = plain_allocation(*memory, 0);
        stored.contents = std::exchange(allocation.contents, {});
        capture->journal.add(stored);
    }
    memory->allocation = capture->journal.add(allocation);
    if (memory->whole) ++memory->whole->references;
    if (!memory->host_memory.empty()) capture->lent.insert(memory);
    capture->samplers.erase(reinterpret_cast<cl_sampler>(handle));
    capture->memories[handle] = memory;
    return handle;
}

std::string reason_for_host_memory(cl_mem_flags flags, const void* memory) {
    if (((flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR)) != 0) == (memory != nullptr)) return {};
    return memory ? "it is given the host's memory, but neither CL_MEM_COPY_HOST_PTR nor CL_MEM_USE_HOST_PTR."
                  : "its flags ask for the host's memory, but the pointer is null.";
}

cl_mem create_buffer(const char* call, cl_mem_flags flags, size_t bytes, void* memory, cl_int* error, auto create,
                     auto... first) {
    const auto reason = [&] {
        const std::string why = reason_for_host_memory(flags, memory);
        return why.empty() ? fmt::format("it asks for {} bytes, with the flags {:#x}.", bytes, flags) : why;
    };
    return noted_memory(checked_creation(call, error, reason, create, first..., flags, bytes, memory), {memory});
}

cl_mem create_image(const char* call, cl_mem_flags flags, const cl_image_format* format, const cl_image_desc* shape,
                    void* memory, cl_int* error, auto create, auto... first) {
    cl_mem image = checked_creation(
        call, error, [&] { return reason_for_host_memory(flags, memory); }, create, first..., flags, format, shape,
        memory);
    return image ? noted_memory(image, {memory, shape->image_row_pitch, shape->image_slice_pitch, shape->buffer})
                 : image;
}

cl_mem create_sub_buffer(cl_mem whole, cl_mem_flags flags, cl_buffer_create_type type, const void* part,
                         cl_int* error) {
    const auto reason = [&]() -> std::string {
        const MemoryPointer memory = Locked()->memory(whole);
        if (!memory || !part) return {};
        const auto [origin, bytes] = *static_cast<const cl_buffer_region*>(part);
        const std::string why = reason_outside(*memory, device_block(0, origin, {bytes}));
        return why.empty() ? fmt::format("it starts at byte {}, with the flags {:#x}.", origin, flags) : why;
    };
    return noted_memory(
        checked_creation("clCreateSubBuffer", error, reason, driver->clCreateSubBuffer, whole, flags, type, part),
        {.whole = whole});
}

void release(Capture& capture, const MemoryPointer& memory, const char* call) {
    if (!memory) return;
    if (memory->is_released()) return capture.report(call, {HostRule::released_memory, memory->name, call});
    if (--memory->references > 0) return;
    capture.lent.erase(memory);
    capture.timeline.add_behind_held(
        {.name = call, .stack = capture.journal.stack(), .blocks = true, .actions = [gone = memory->allocation] {
             return Actions{Free{gone}};
         }});
    release(capture, memory->whole, call);
}

void* allocate_shared(cl_context context, cl_svm_mem_flags flags, size_t bytes, cl_uint alignment) {
    auto* address = static_cast<uint8_t*>(driver->clSVMAlloc(context, flags, bytes, alignment));
    if (!address) return address;
    const Locked capture;
    const auto memory = std::make_shared<MemoryObject>(
        MemoryObject{.name = capture->next_name("shared memory"),
                     .bytes = bytes,
                     .shared = address,
                     .is_read_only = (flags & CL_MEM_READ_ONLY) != 0,
                     .gap = (flags & CL_MEM_SVM_FINE_GRAIN_BUFFER) != 0 ? "fine-grained shared virtual memory" : ""});
    memory->allocation = capture->journal.add(plain_allocation(*memory, flags));
    auto& all = capture->shared_memories;
    all.erase(all.lower_bound(address), all.lower_bound(address + bytes));
    all[address] = memory;
    return address;
}

void release_shared(const void* address, const char* call) {
    const Locked capture;
    release(*capture, capture->shared_memory(address), call);
}

cl_sampler noted_sampler(cl_sampler handle) {
    if (!handle) return handle;
    const auto setting = [&](cl_sampler_info name) { return info<cl_uint>(driver->clGetSamplerInfo, handle, name); };
    const Locked capture;
    capture->memories.erase(reinterpret_cast<cl_mem>(handle));
    // The host's addressing modes are in the order of the kernel's.
    capture->samplers[handle] = {
        (setting(CL_SAMPLER_NORMALIZED_COORDS) != 0 ? Sampler::normalized_bit : 0) |
        (setting(CL_SAMPLER_ADDRESSING_MODE) - CL_ADDRESS_NONE) * Sampler::clamp_to_edge |
        (setting(CL_SAMPLER_FILTER_MODE) == CL_FILTER_LINEAR ? Sampler::linear_bit : Sampler::nearest_bit)};
    return handle;
}

void add_creations(cl_icd_dispatch& table) {
    table.clCreateBuffer = [](auto context, auto... rest) {
        return create_buffer("clCreateBuffer", rest..., driver->clCreateBuffer, context);
    };
    table.clCreateBufferWithProperties = [](auto context, auto properties, auto... rest) {
        return create_buffer("clCreateBufferWithProperties", rest..., driver->clCreateBufferWithProperties, context,
                             properties);
    };
    table.clCreateSubBuffer = create_sub_buffer;
    table.clCreateImage = [](auto context, auto... rest) {
        return create_image("clCreateImage", rest..., driver->clCreateImage, context);
    };
    table.clCreateImageWithProperties = [](auto context, auto properties, auto... rest) {
        return create_image("clCreateImageWithProperties", rest..., driver->clCreateImageWithProperties, context,
                            properties);
    };
    table.clCreateImage2D = [](auto context, auto flags, auto format, auto width, auto height, auto pitch, auto memory,
                               auto error) {
        return noted_memory(checked_creation("clCreateImage2D", error, {}, driver->clCreateImage2D, context, flags,
                                             format, width, height, pitch, memory),
                            {memory, pitch});
    };
    table.clCreateImage3D = [](auto context, auto flags, auto format, auto width, auto height, auto depth, auto pitch,
                               auto slice_pitch, auto memory, auto error) {
        return noted_memory(checked_creation("clCreateImage3D", error, {}, driver->clCreateImage3D, context, flags,
                                             format, width, height, depth, pitch, slice_pitch, memory),
                            {memory, pitch, slice_pitch});
    };
    table.clCreatePipe = [](auto... all) { return noted_memory(driver->clCreatePipe(all...), {}, "a pipe"); };
    static constexpr auto of_gl = "an object of OpenGL's";
    table.clCreateFromGLBuffer = [](auto... all) {
        return noted_memory(driver->clCreateFromGLBuffer(all...), {}, of_gl);
    };
    table.clCreateFromGLTexture = [](auto... all) {
        return noted_memory(driver->clCreateFromGLTexture(all...), {}, of_gl);
    };
    table.clCreateFromGLTexture2D = [](auto... all) {
        return noted_memory(driver->clCreateFromGLTexture2D(all...), {}, of_gl);
    };
    table.clCreateFromGLRenderbuffer = [](auto... all) {
        return noted_memory(driver->clCreateFromGLRenderbuffer(all...), {}, of_gl);
    };
    table.clSVMAlloc = allocate_shared;
    table.clCreateSampler = [](auto... all) { return noted_sampler(driver->clCreateSampler(all...)); };
    table.clCreateSamplerWithProperties = [](auto... all) {
        return noted_sampler(driver->clCreateSamplerWithProperties(all...));
    };
}

}  // namespace

void add_memory_calls(cl_icd_dispatch& table) {
    add_creations(table);
    table.clRetainMemObject = [](cl_mem handle) {
        if (const Locked capture; const MemoryPointer memory = capture->memory(handle)) ++memory->references;
        return driver->clRetainMemObject(handle);
    };
    table.clReleaseMemObject = [](cl_mem handle) {
        if (const Locked capture; handle) release(*capture, capture->memory(handle), "clReleaseMemObject");
        return driver->clReleaseMemObject(handle);
    };
    table.clSVMFree = [](cl_context context, void* address) {
        release_shared(address, "clSVMFree");
        driver->clSVMFree(context, address);
    };
    table.clEnqueueSVMFree = [](auto queue, cl_uint count, void** addresses, auto function, void* data,
                                auto... events) {
        Enqueuing command({"clEnqueueSVMFree", queue, events...});
        // The program's own function calls clSVMFree.
        if (command.pass_on({}, driver->clEnqueueSVMFree, count, addresses, function, data) && !function)
            for (void* address : std::span(addresses, count)) release_shared(address, "clEnqueueSVMFree");
        return command.finish();
    };
}

}  // namespace passlens::layer
