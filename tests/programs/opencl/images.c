// case plane: clean
// case layers: clean
// case from-buffer: clean
// case bgra: clean
// case no-clamp: faulty out-of-bounds
#include "host.h"

static const char source[] =
    "kernel void k(read_only IMAGE a, global int* b, sampler_t edge, global int* absent) {\n"
    "    int i = get_global_id(0), x = i % 64, y = i / 64;\n"
    "    b[i] = absent ? *absent : (int)rint(255 * read_imagef(a, AT).x) + 1;\n"
    "}";

int main(int count, char** words) {
    start(words);
    cl_kernel kernel = kernel_of(source, IS("layers")        ? "-D IMAGE=image2d_array_t -DAT=edge,(int4)(x,y%8,y/8,0)"
                                         : IS("from-buffer") ? "-DIMAGE=image1d_buffer_t -DAT=i"
                                                             : "-DIMAGE=image2d_t -DAT=edge,(int2)(x?x:-1,y)");
    cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, SIDE, SIDE};
    if (IS("layers")) shape = (cl_image_desc){CL_MEM_OBJECT_IMAGE2D_ARRAY, SIDE, 8, 0, 8};
    if (IS("from-buffer")) shape = (cl_image_desc){CL_MEM_OBJECT_IMAGE1D_BUFFER, N, .buffer = buffer_of(NULL)};
    const cl_image_format format = {IS("bgra") ? CL_BGRA : CL_RGBA, CL_UNORM_INT8};
    const size_t zero[3] = {0}, all[3] = {shape.image_width, shape.image_height ?: 1, shape.image_array_size ?: 1};
    cl_mem a = clCreateImage(context, 0, &format, &shape, NULL, NULL), b = buffer_of(NULL);
    if (IS("from-buffer")) {
        clEnqueueWriteBuffer(queue, shape.buffer, CL_TRUE, 0, BYTES, in, 0, NULL, NULL);
    } else {
        cl_mem first = clCreateImage(context, 0, &format, &shape, NULL, NULL);
        clEnqueueFillImage(queue, a, (float[]){0.2F, 0.4F, 0.6F, 1}, zero, all, 0, NULL, NULL);
        clEnqueueReadImage(queue, a, CL_TRUE, zero, all, 0, 0, out, 0, NULL, NULL);
        clEnqueueWriteImage(queue, first, CL_TRUE, zero, all, 0, 0, in, 0, NULL, NULL);
        clEnqueueCopyImageToBuffer(queue, first, b, zero, all, 0, 0, NULL, NULL);
        clEnqueueCopyBufferToImage(queue, b, first, 0, zero, all, 0, NULL, NULL);
        clEnqueueCopyImage(queue, first, a, zero, zero, all, 0, NULL, NULL);
    }
    cl_sampler edge = clCreateSampler(context, CL_FALSE, IS("no-clamp") ? CL_ADDRESS_NONE : CL_ADDRESS_CLAMP_TO_EDGE,
                                      CL_FILTER_NEAREST, NULL);
    clSetKernelArg(kernel, 2, sizeof edge, &edge);
    clSetKernelArg(kernel, 3, sizeof(cl_mem), NULL);
    launch(kernel, a, b);
    return reads_wrong(b, 1) && !IS("bgra");
}
