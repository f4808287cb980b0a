#include "archive/recording_file.hpp"

#include <zstd.h>

#include "archive/entries.hpp"
#include "system/pending_file.hpp"

namespace passlens {
namespace {

constexpr std::string_view file_title = "passlens recording ";
constexpr int file_format = 1;

std::string decompressed(std::string_view packed) {
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    std::string entries;
    std::string piece(ZSTD_DStreamOutSize(), '\0');
    ZSTD_inBuffer in{packed.data(), packed.size(), 0};
    for (size_t wanted = 1; wanted != 0;) {
        ZSTD_outBuffer out{piece.data(), piece.size(), 0};
        wanted = ZSTD_decompressStream(context.get(), &out, &in);
        if (ZSTD_isError(wanted)) throw InputError("{}.", ZSTD_getErrorName(wanted));
        if (wanted != 0 && in.pos == in.size && out.pos < out.size) throw InputError("It is cut short.");
        if (entries.size() + out.pos > max_recording_bytes)
            throw InputError("It holds over {} GB.", max_recording_bytes >> 30);
        entries.append(piece.data(), out.pos);
    }
    if (in.pos != in.size) throw InputError("Other bytes follow its end.");
    return entries;
}

}  // namespace

void save_recording(const ProgramRun& run, const fs::path& path) {
    PendingFile file(path);
    file.write(fmt::format("{}{}\n", file_title, file_format));
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    // Pixels hardly shrink further at higher levels, which take twice the time.
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1);
    std::string piece(ZSTD_CStreamOutSize(), '\0');
    uint64_t total = 0;
    const auto compress = [&](std::string_view bytes, ZSTD_EndDirective how) {
        if ((total += bytes.size()) > max_recording_bytes)
            throw InputError("A recording holds at most {} GB. Run the program on less data.",
                             max_recording_bytes >> 30);
        ZSTD_inBuffer in{bytes.data(), bytes.size(), 0};
        for (bool is_done = false; !is_done;) {
            ZSTD_outBuffer out{piece.data(), piece.size(), 0};
            const size_t left = ZSTD_compressStream2(context.get(), &out, &in, how);
            if (ZSTD_isError(left))
                throw Incomplete("The recording cannot be compressed: {}.", ZSTD_getErrorName(left));
            file.write({piece.data(), out.pos});
            is_done = how == ZSTD_e_end ? left == 0 : in.pos == in.size;
        }
    };
    write_entries(run, [&](std::string_view entry) { compress(entry, ZSTD_e_continue); });
    compress({}, ZSTD_e_end);
    file.commit(true);
}

ProgramRun unpack_recording(std::string_view file) {
    const size_t line_end = file.substr(0, 2 * file_title.size()).find('\n');
    if (!file.starts_with(file_title) || line_end == std::string_view::npos)
        throw InputError("It is no passlens recording.");
    const auto format = parse_number(file.substr(file_title.size(), line_end - file_title.size()));
    if (format > file_format) throw InputError("It has format {}, which needs a newer passlens.", *format);
    try {
        if (format != file_format) throw InputError("Its first line is wrong.");
        return read_entries(decompressed(file.substr(line_end + 1)));
    } catch (const InputError& error) {
        throw InputError("It is damaged. {}", error.what());
    }
}

ProgramRun load_recording(const fs::path& path) {
    const std::string file = read_file(path, "recording", max_recording_bytes);
    try {
        return unpack_recording(file);
    } catch (const InputError& error) {
        throw InputError("\"{}\" cannot be opened. {}", path.string(), error.what());
    }
}

}  // namespace passlens
