// Launches.
#include "opencl_layer/build_options.hpp"
#include "opencl_layer/device_macros.hpp"
#include "opencl_layer/launch_limits.hpp"
#include "opencl_layer/probes.hpp"

namespace passlens::layer {
namespace {

/// Why the replay cannot run it, if it cannot.
std::string gap_in(const KernelObject& kernel) {
    if (!kernel.program->gap.empty()) return kernel.program->gap;
    if (!kernel.gap.empty()) return kernel.gap;
    for (const KernelArgument& argument : kernel.arguments) {
        if (!argument.is_set) return "an argument is set in a way that is not recorded";
        if (argument.is_host_pointer) return "it is given the host's own memory";
        for (const MemoryPointer& memory : argument.memories) {
            if (memory->is_released()) return "it is given released memory";
            for (const MemoryObject* each = memory.get(); each; each = each->whole.get())
                if (!each->gap.empty()) return "it is given " + each->gap;
        }
    }
    return {};
}

void report_host_pointers(const KernelObject& kernel, const char* call, cl_device_id device) {
    for (int64_t index = 0; const KernelArgument& argument : kernel.arguments) {
        if (argument.is_host_pointer &&
            (info<cl_device_svm_capabilities>(driver->clGetDeviceInfo, device, CL_DEVICE_SVM_CAPABILITIES) &
             CL_DEVICE_SVM_FINE_GRAIN_SYSTEM) == 0)
            Locked()->report(call, {HostRule::not_shared_memory, kernel.name, "", {index}});
        ++index;
    }
}

/// The caller has the turn to enqueue, which keeps other threads from the numbers.
int number_of(ProgramObject& program, cl_command_queue queue) {
    cl_device_id device = device_of(queue);
    if (const auto known = program.numbers.find(device); known != program.numbers.end()) return known->second;
    Source source = program.source;
    std::ranges::move(macro_options_for(source, queue), std::back_inserter(source.options));
    std::ranges::move(options_for(device), std::back_inserter(source.options));
    const Locked capture;
    return program.numbers[device] = capture->journal.add(source);
}

/// From where an image's pixels are stored to the allocation that kernels are given.
std::vector<Copy> copies_into(const MemoryObject& image) {
    const Block own = device_block(image.allocation, 0, image.pixels.extent);
    if (image.channel_places.empty()) return {std::get<Copy>(copies_of(image.pixels, own)[0])};
    const size_t bytes = size_of(image.layout.type);
    const size_t pixel = image.layout.pixel_bytes();
    std::vector<Copy> copies;
    for (const size_t place : image.channel_places)
        copies.push_back({{image.pixels.allocation, {place * bytes, 0}, pixel},
                          {image.allocation, {copies.size() * bytes, 0}, pixel},
                          {bytes, image.bytes / pixel}});
    return copies;
}

Actions launch_actions(const Launch& launch, const std::set<MemoryPointer>& memories) {
    Actions actions{Locked()->journal.add(launch)};
    for (const MemoryPointer& memory : memories) {
        if (!memory->image || memory->pixels.allocation == memory->allocation) continue;
        for (const Copy& copy : copies_into(*memory)) {
            actions.insert(actions.begin(), copy);
            if (!memory->is_read_only) actions.emplace_back(Copy{copy.to, copy.from, copy.region});
        }
    }
    return actions;
}

cl_int enqueue_launch(const Request& request, cl_kernel handle, Launch launch, auto function, auto... arguments) {
    Enqueuing command(request);
    const KernelObject kernel = Locked()->kernels[handle];
    cl_device_id device = device_of(request.queue);
    std::set<MemoryPointer> memories;
    for (const KernelArgument& argument : kernel.arguments) {
        launch.arguments.push_back(argument.recorded);
        memories.insert(argument.memories.begin(), argument.memories.end());
    }
    for (const MemoryPointer& memory : memories) command.use(memory, memory->all());
    report_host_pointers(kernel, request.call, device);
    launch.kernel = kernel.name;
    const auto required = info<std::array<size_t, 3>>(driver->clGetKernelWorkGroupInfo, handle, device,
                                                      CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
    if (launch.local.empty() && required[0] > 0)
        launch.local.assign(required.begin(), required.begin() + launch.global.size());

    const std::string gap = gap_in(kernel);
    std::string refusal =
        device && handle ? reason_to_refuse(launch, kernel, handle, device) : "it names no queue or no kernel.";
    const auto record = [&] {
        launch.program = number_of(*kernel.program, request.queue);
        ++Locked()->launches;
        command.record([=] { return launch_actions(launch, memories); });
    };
    // First, since a kernel can kill the program.
    if (gap.empty() && refusal.empty()) record();
    if (!command.pass_on([&] { return refusal; }, function, handle, arguments...) ||
        std::ranges::count(launch.global, 0) > 0)
        return command.finish();
    if (gap.empty()) {
        if (!refusal.empty()) record();
        probe(command, memories);
    } else {
        Locked()->journal.unseen(fmt::format("A launch of {} is not checked: {}.", kernel.name, gap));
        command.record([results = results_of(command, memories)] { return results; });
    }
    return command.finish();
}

cl_int launch_range(cl_command_queue queue, cl_kernel kernel, cl_uint axes, const size_t* offset, const size_t* global,
                    const size_t* local, cl_uint count, const cl_event* events, cl_event* event) {
    const auto sides = [&](const size_t* first) {
        return first && global && axes <= 3 ? std::vector(first, first + axes) : std::vector<size_t>();
    };
    return enqueue_launch({"clEnqueueNDRangeKernel", queue, count, events, event}, kernel,
                          {.global = sides(global), .local = sides(local), .offset = sides(offset)},
                          driver->clEnqueueNDRangeKernel, axes, offset, global, local);
}

/// Such functions go straight to the driver.
void note_extension(std::string_view name) {
    if (name == "clEnqueueCommandBufferKHR" || name == "clEnqueueMemcpyINTEL")
        Locked()->journal.unseen(fmt::format("The program asks for {}, whose commands are not recorded.", name));
}

}  // namespace

void add_launch_calls(cl_icd_dispatch& table) {
    table.clEnqueueNDRangeKernel = launch_range;
    table.clEnqueueTask = [](auto queue, cl_kernel kernel, auto... events) {
        return enqueue_launch({"clEnqueueTask", queue, events...}, kernel, {.global = {1}, .local = {1}},
                              driver->clEnqueueTask);
    };
    table.clEnqueueNativeKernel = [](auto queue, auto function, auto data, auto bytes, auto count, auto memories,
                                     auto places, auto... events) {
        Locked()->journal.unseen("What clEnqueueNativeKernel runs is not checked.");
        return enqueue_marker({"clEnqueueNativeKernel", queue, events...}, driver->clEnqueueNativeKernel, function,
                              data, bytes, count, memories, places);
    };
    table.clGetExtensionFunctionAddressForPlatform = [](cl_platform_id platform, const char* name) {
        void* function = driver->clGetExtensionFunctionAddressForPlatform(platform, name);
        if (function) note_extension(name);
        return function;
    };
}

}  // namespace passlens::layer
