#include "command_line/output.hpp"
#include "commands/commands.hpp"
#include "opencl/catalogue.hpp"

namespace passlens {

int devices_command(const Options& options) {
    const int chosen = choose_device("").index;
    Json all = Json::array();
    for (const DeviceInfo& device : list_devices()) {
        const DeviceLimits& limits = device.limits;
        all.push_back({{"index", device.index},
                       {"name", device.name},
                       {"kind", device.kind()},
                       {"platform", device.platform},
                       {"version", device.version},
                       {"default", device.index == chosen},
                       {"compute_units", limits.compute_units},
                       {"memory_bytes", limits.memory_bytes},
                       {"local_bytes", limits.local_bytes},
                       {"group_items", limits.group_items},
                       {"images", limits.image_sides[0] > 0},
                       {"gl_sharing", device.offers_gl_sharing}});
        if (options.json) continue;
        fmt::print(
            "{}: {} ({}){}\n   {}, {}\n   {} compute units, {} MB of memory, {} kB local, groups of up to {}, {}, {}\n",
            device.index, device.name, device.kind(), device.index == chosen ? ", the default" : "", device.platform,
            device.version, limits.compute_units, limits.memory_bytes >> 20, limits.local_bytes >> 10,
            limits.group_items, limits.image_sides[0] > 0 ? "image objects" : "no image objects",
            device.offers_gl_sharing ? "offers CL-GL sharing" : "no CL-GL sharing");
    }
    if (options.json) print_json({{"devices", all}});
    return 0;
}

}  // namespace passlens
