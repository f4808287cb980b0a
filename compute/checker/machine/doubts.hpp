#pragma once

#include <unordered_map>

#include "machine/machine.hpp"

namespace passlens {

/// Follows unwritten bits through a program that is built for it, to learn which reads of them matter.
///
/// Beside each byte of data go two more: its bits that are in doubt, and marks that name the reads they came from. The
/// program carries those for its values, and this for the machine's memory. Doubts of some bytes are laid out as all
/// their bits and then all their marks.
class Doubts : public Listener {
public:
    static constexpr size_t mark_count = 7;

    struct Read {
        Place place;
        std::vector<Place> calls;
        std::string buffer;

        auto operator<=>(const Read&) const = default;
    };

    struct Suspect {
        uint8_t mark = 0;
        bool has_happened = false;
    };

    /// Ends the replay once every mark has been used, as there is no more to learn.
    struct AllUsed {};

    /// Both must outlive it. Other reads give no doubt.
    Doubts(Machine& machine, std::map<Read, Suspect>& suspects);

    /// The marks that have reached a buffer, a branch or an address.
    uint8_t used() const { return used_; }
    void use(uint8_t marks);

    /// What these return lasts until the next call.
    const uint8_t* at(uint64_t address, size_t size, uint32_t site);
    const uint8_t* of_variable(const uint8_t* bits, const uint8_t* marks, size_t size, uint32_t region, uint32_t site);
    /// `padding` is null, or 1 for each byte whose doubt is dropped.
    void put(uint64_t address, size_t size, const uint8_t* bits, const uint8_t* marks, const uint8_t* padding);
    void clear(uint64_t address, size_t size);
    /// Before an atomic whose operands have these marks. Returns those of its result.
    uint8_t atomic(uint64_t address, size_t size, abi::Operation operation, uint8_t marks, uint32_t site);
    /// Of the texels that have been read since the last call.
    uint8_t take_sampled() { return std::exchange(sampled_, 0); }

    bool follows_accesses() const override;
    uint8_t marks_of_absent_value(uint32_t site) override { return mark_of(0, site); }
    void on_launch() override;
    void on_access(const Access& access) override;
    void on_unwritten(const Access& access) override;

private:
    struct OfByte {
        uint8_t bits = 0, marks = 0;
    };

    /// The region is null if the bytes are not all inside one.
    Access locate(uint64_t address, size_t size, uint32_t site) const;
    const uint8_t* data_of(const Access& access) const;
    uint8_t mark_of(uint32_t region, uint32_t site);
    const uint8_t* read(const Access& access);
    void write(const Access& access, const uint8_t* bits, const uint8_t* marks, const uint8_t* padding);

    Machine* machine_;
    std::map<Read, Suspect>* suspects_;
    std::map<std::pair<uint32_t, uint32_t>, uint8_t> marks_;  ///< By region and site, in this launch.
    /// Written bytes of local and private memory that are in doubt. What reaches other memory is used.
    std::unordered_map<const uint8_t*, OfByte> kept_;
    std::vector<bool> has_kept_;  ///< By region, to spare the search.
    Bytes answer_;
    uint8_t all_marks_ = 0, used_ = 0, sampled_ = 0;
};

}  // namespace passlens
