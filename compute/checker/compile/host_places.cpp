#include "compile/host_places.hpp"

#include <llvm/DebugInfo/Symbolize/SymbolizableModule.h>
#include <llvm/DebugInfo/Symbolize/Symbolize.h>

#include "system/own_program.hpp"

namespace passlens {
namespace {

/// The system's libraries and headers are not the user's, nor is the capture itself.
bool is_foreign(std::string_view path) {
    return path.starts_with("/lib") ||
           (path.starts_with("/usr/") && !path.starts_with("/usr/src/") && !path.starts_with("/usr/local/src/")) ||
           path.find("/site-packages/") != std::string_view::npos || path.starts_with(beside_this_program("").string());
}

}  // namespace

std::vector<std::vector<Place>> host_places(const std::vector<Stack>& stacks) {
    llvm::symbolize::LLVMSymbolizer symbolizer;
    std::vector<std::vector<Place>> all;
    for (const Stack& stack : stacks) {
        std::vector<Place>& places = all.emplace_back();
        for (const Frame& frame : stack) {
            if (is_foreign(frame.module)) continue;
            // One byte back lies in the call itself.
            auto lines = symbolizer.symbolizeInlinedCode(
                frame.module, {frame.address - 1, llvm::object::SectionedAddress::UndefSection});
            if (!lines) {
                llvm::consumeError(lines.takeError());
                continue;
            }
            for (uint32_t index = 0; index < lines->getNumberOfFrames(); ++index) {
                const llvm::DILineInfo& line = lines->getFrame(index);
                const std::string file = fs::path(line.FileName).lexically_normal();
                // An interpreter's own lines are of no use, and its sources are seldom there.
                if (std::error_code absent; line.Line > 0 && !is_foreign(file) && fs::is_regular_file(file, absent))
                    places.push_back({file, static_cast<int>(line.Line)});
            }
        }
    }
    return all;
}

}  // namespace passlens
