#include "launch/transfers.hpp"

namespace passlens {

std::optional<std::string> copy_mistake(const Transfer& copy, size_t host_bytes, size_t device_bytes) {
    for (const auto& [side, origin, pitch, bytes] :
         {std::tuple("host", copy.host_origin, copy.host_pitch, host_bytes),
          std::tuple("device", copy.device_origin, copy.device_pitch, device_bytes)}) {
        if (pitch < copy.region[0])
            return fmt::format(
                "The {} pitch is {} bytes, less than the region's {}. OpenCL refuses that (CL_INVALID_VALUE).", side,
                pitch, copy.region[0]);
        const double end = static_cast<double>(origin[1] + copy.region[1] - 1) * static_cast<double>(pitch) +
                           static_cast<double>(origin[0] + copy.region[0]);
        if (end > static_cast<double>(bytes))
            return fmt::format(
                "The copy would end at byte {:.0f} of the {}'s {} ({} rows of {} bytes, {} apart, from byte {} of row "
                "{}). "
                "In OpenCL's rectangular copies x counts bytes and y counts rows.",
                end, side, bytes, copy.region[1], copy.region[0], pitch, origin[0], origin[1]);
    }
    return std::nullopt;
}

void check_transfers(const Job& job) {
    for (size_t index = 0; index < job.buffers.size(); ++index) {
        const Buffer& buffer = job.buffers[index];
        if (const auto mistake =
                buffer.upload ? copy_mistake(*buffer.upload, buffer.host.size(), buffer.layout.bytes()) : std::nullopt)
            throw RefusedCopy({{SpecSection::buffer, index, SettingKey::upload}, *mistake},
                              fmt::format("The buffer \"{}\": its upload", buffer.name), job);
    }
    const Layout& result = job.result().layout;
    if (const auto mistake = copy_mistake(job.readback, result.row_bytes() * result.height, result.bytes()))
        throw RefusedCopy({{.key = SettingKey::readback}, *mistake}, "The read-back", job);
}

}  // namespace passlens
