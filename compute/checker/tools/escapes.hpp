#pragma once

#include "tools/detector.hpp"

namespace passlens {

/// Addresses of private and local memory that reach others through memory. In the replay they would name the taker's
/// own variable, and so seem to work.
class EscapeDetector : public Detector {
public:
    using Detector::Detector;

    bool follows_accesses() const override { return stores_pointers_; }
    bool wants_reads(const Region& /*region*/) const override { return stores_pointers_; }
    void on_launch() override;
    void on_access(const Access& access) override;

private:
    struct Owner {
        uint64_t address;
        uint32_t group, item;
    };

    bool stores_pointers_ = false;
    std::map<const uint8_t*, Owner> owners_;  ///< By where the pointer lies.
};

}  // namespace passlens
