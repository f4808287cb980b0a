#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace passlens::cuda {

/// Which bytes of a block anything has written, and which of those its twin on the device still lacks. The program's
/// own stores are heard of. A library's are not, so unwritten bytes hold noise, and a change in that gives them away.
class WrittenBytes {
public:
    using Run = std::pair<size_t, size_t>;  ///< Its first byte, and its end.

    WrittenBytes() = default;
    WrittenBytes(std::span<uint8_t> bytes, bool is_written);

    void mark(size_t first, size_t end);
    /// Those in the range that nothing has written.
    size_t count_unwritten(size_t first, size_t end);
    size_t first_unwritten(size_t from) const;

    /// From now on the block has a twin, which is unwritten.
    void begin_sharing();
    /// What the twin lacks, which from now on counts as sent.
    std::vector<Run> take_changes();
    /// What the twin holds from `first` on, with a flag for each byte that is written there.
    void receive(size_t first, std::span<const uint8_t> values, std::span<const uint8_t> flags);

private:
    enum State : uint8_t { unwritten, unsent, sent };

    void find_unheard_writes(size_t first, size_t end);
    std::vector<Run> changes(size_t longest_hole) const;

    std::span<uint8_t> bytes_;
    std::vector<State> states_;
    std::vector<uint8_t> agreed_;  ///< What the block held when the twin was last the same.
    bool has_unsent_ = true;
};

}  // namespace passlens::cuda
