#pragma once

#include "ordering/knowledge.hpp"

namespace passlens {

/// How far a release or an acquire reaches. Two synchronise only if each lies within the other's scope.
enum class Scope : uint8_t { warp, group, device };

/// What releases have left in one place: an atomic's location, or a fence that waits for its relaxed atomic.
/// A read-modify-write keeps a location's signal, and any other write empties it.
class Signal {
public:
    /// Each scope of the work-item up to `widest` gets it.
    void deposit(uint32_t group, uint32_t item, Scope widest, const Knowledge& knowledge);
    void collect(uint32_t group, uint32_t item, Scope widest, Knowledge& into) const;
    /// A relaxed atomic hands a signal on, between a fence and a location.
    void add(const Signal& more);

private:
    /// A scope, and the group and warp that it is of.
    using Domain = std::tuple<Scope, uint32_t, uint32_t>;

    static Domain domain_of(uint32_t group, uint32_t item, Scope scope);

    std::map<Domain, Knowledge> by_domain_;
};

}  // namespace passlens
