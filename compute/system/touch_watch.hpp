#pragma once

#include <cstdint>
#include <mutex>
#include <span>
#include <vector>

namespace passlens {

/// Whether all of these bytes lie in this process's address space.
bool is_in_address_space(std::span<const uint8_t> bytes);

/// The whole pages of some private memory, which has just been read, that nothing has ever written.
std::vector<std::span<const uint8_t>> unwritten_pages(std::span<const uint8_t> bytes);

/// Tells whether memory is touched while new contents are on their way to it. A touch finds the old or the new, as it
/// would unwatched, and no signal is involved. Any touch of a whole page is seen. Of memory that holds none, the middle
/// byte is watched on this thread, if the system lends a debug register.
class TouchWatch {
public:
    explicit TouchWatch(std::span<uint8_t> bytes);
    ~TouchWatch();
    TouchWatch(const TouchWatch&) = delete;
    TouchWatch& operator=(const TouchWatch&) = delete;

    /// Where the new contents can be put without a touch. Null if nothing is watched.
    uint8_t* inlet() const { return inlet_; }
    bool watches_pages() const { return !pages_.empty(); }
    bool was_touched() const;

    /// Shows the new contents, which may lie in the inlet, without a touch. For any thread; does nothing after `end`.
    void arrive(std::span<const uint8_t> contents);
    /// The memory is as it was, with the old contents in its whole pages. The inlet stays.
    void end();

private:
    void watch_pages();

    std::span<uint8_t> bytes_, pages_;
    std::span<uint8_t> shared_;  ///< Holds the inlet. While `pages_` are watched, they are a second view of it.
    uint8_t* inlet_ = nullptr;
    void* parked_ = nullptr;  ///< The memory's own pages, meanwhile.
    int counter_ = -1;        ///< Of the touches of the middle byte.
    std::mutex ending_;
    bool has_ended_ = false;
};

}  // namespace passlens
