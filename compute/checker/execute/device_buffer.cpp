#include "execute/device_buffer.hpp"

#include "recording/image_copies.hpp"

namespace passlens {
namespace {

constexpr size_t margin_bytes = 256 << 10;
constexpr uint8_t margin_value = 0xa5;

cl_mem_flags flags_of(const Allocation& buffer) {
    constexpr cl_mem_flags flags[] = {CL_MEM_READ_WRITE, CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY};
    return flags[static_cast<size_t>(buffer.permission)];
}

cl_image_format format_of(const Allocation& buffer) {
    constexpr cl_channel_type plain[] = {CL_UNSIGNED_INT8,
                                         CL_SIGNED_INT8,
                                         CL_UNSIGNED_INT16,
                                         CL_SIGNED_INT16,
                                         CL_UNSIGNED_INT32,
                                         CL_SIGNED_INT32,
                                         0,
                                         0,
                                         CL_HALF_FLOAT,
                                         CL_FLOAT,
                                         0};
    constexpr cl_channel_type normalized[] = {CL_UNORM_INT8, CL_SNORM_INT8, CL_UNORM_INT16, CL_SNORM_INT16};
    const auto type = static_cast<size_t>(buffer.layout.type);
    const size_t channels = buffer.layout.channels;
    return {static_cast<cl_channel_order>(channels == 1   ? CL_R
                                          : channels == 2 ? CL_RG
                                                          : CL_RGBA),
            buffer.normalized ? normalized[type] : plain[type]};
}

cl_mem create_image(const OpenDevice& device, const Allocation& buffer, const cl::Buffer& storage) {
    constexpr cl_mem_object_type types[] = {CL_MEM_OBJECT_IMAGE2D,        CL_MEM_OBJECT_IMAGE1D,
                                            CL_MEM_OBJECT_IMAGE1D_BUFFER, CL_MEM_OBJECT_IMAGE1D_ARRAY,
                                            CL_MEM_OBJECT_IMAGE2D_ARRAY,  CL_MEM_OBJECT_IMAGE3D};
    cl_image_desc description{};
    description.image_type = types[static_cast<size_t>(*buffer.image)];
    description.image_width = buffer.layout.width;
    description.image_height = buffer.layout.height / buffer.layers;
    description.image_depth = buffer.layers;
    description.image_array_size = buffer.image == ImageKind::line_array ? buffer.layout.height : buffer.layers;
    description.buffer = storage();
    const cl_image_format format = format_of(buffer);
    cl_int error = CL_SUCCESS;
    cl_mem image = clCreateImage(device.context()(), flags_of(buffer), &format, &description, nullptr, &error);
    if (error != CL_SUCCESS) throw cl::Error(error, "clCreateImage");
    return image;
}

cl::array<size_t, 3> triple(const std::array<size_t, 2>& pair, size_t third) {
    return {pair[0], pair[1], third};
}

}  // namespace

DeviceBuffer::DeviceBuffer(const OpenDevice& device, const Allocation& buffer, const DeviceBuffer* whole)
    : buffer_(&buffer) {
    const std::string what = fmt::format("The buffer \"{}\"", buffer.name);
    const Layout& layout = buffer.layout;
    if (buffer.image) {
        if (buffer.image == ImageKind::line_buffer)
            inner_ = device.new_buffer(what, layout.bytes());
        else
            check_image(what, layout.width, layout.height / buffer.layers, device.info().limits);
        image_ = cl::Image2D(create_image(device, buffer, inner_));
        return;
    }
    whole_ = whole ? whole->whole_ : device.new_buffer(what, layout.bytes() + 2 * margin_bytes);
    const cl_buffer_region region{margin_bytes + (whole ? buffer.part_of->offset : 0), layout.bytes()};
    inner_ = whole_.createSubBuffer(flags_of(buffer), CL_BUFFER_CREATE_TYPE_REGION, &region);
}

void DeviceBuffer::reset(const cl::CommandQueue& queue) const {
    if (buffer_->part_of) return;
    const Layout& layout = buffer_->layout;
    const Copy all{{.pitch = layout.pitch},
                   {.pitch = layout.pitch},
                   {buffer_->image ? layout.row_bytes() : layout.pitch, layout.height}};
    if (!buffer_->image)
        for (const size_t start : {size_t{0}, margin_bytes + layout.bytes()})
            queue.enqueueFillBuffer(whole_, margin_value, start, margin_bytes);
    if (!buffer_->contents.empty())
        write(queue, all, buffer_->contents);
    else if (buffer_->image)
        write(queue, all, Bytes(layout.bytes()));
    else
        queue.enqueueFillBuffer(whole_, uint8_t{0}, margin_bytes, layout.bytes());
}

void DeviceBuffer::write(const cl::CommandQueue& queue, const Copy& copy, const Bytes& host) const {
    if (!buffer_->image)
        queue.enqueueWriteBufferRect(inner_, CL_TRUE, triple(copy.to.origin, 0), triple(copy.from.origin, 0),
                                     triple(copy.region, 1), copy.to.pitch, 0, copy.from.pitch, 0, host.data());
    else
        for (const ImageCopy& part : image_copies(*buffer_, copy.to.origin, copy.region))
            queue.enqueueWriteImage(image_, CL_TRUE, part.origin, part.region, copy.from.pitch, 0,
                                    &host[copy.from.offset_of(part.first_row)]);
}

void DeviceBuffer::read(const cl::CommandQueue& queue, const Copy& copy, Bytes& host) const {
    if (!buffer_->image)
        queue.enqueueReadBufferRect(inner_, CL_TRUE, triple(copy.from.origin, 0), triple(copy.to.origin, 0),
                                    triple(copy.region, 1), copy.from.pitch, 0, copy.to.pitch, 0, host.data());
    else
        for (const ImageCopy& part : image_copies(*buffer_, copy.from.origin, copy.region))
            queue.enqueueReadImage(image_, CL_TRUE, part.origin, part.region, copy.to.pitch, 0,
                                   &host[copy.to.offset_of(part.first_row)]);
}

void DeviceBuffer::check_margins(const cl::CommandQueue& queue) const {
    if (buffer_->image || buffer_->part_of) return;
    Bytes margin(margin_bytes);
    for (const size_t start : {size_t{0}, margin_bytes + buffer_->layout.bytes()}) {
        queue.enqueueReadBuffer(whole_, CL_TRUE, start, margin_bytes, margin.data());
        if (std::ranges::count(margin, margin_value) != std::ssize(margin))
            throw Incomplete("The kernel wrote {} of the buffer \"{}\", so its result cannot be trusted.",
                             start == 0 ? "before the start" : "past the end", buffer_->name);
    }
}

}  // namespace passlens
