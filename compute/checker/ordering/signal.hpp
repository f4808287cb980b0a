#pragma once

#include <map>

#include "ordering/knowledge.hpp"

namespace passlens {

/// How far an atomic or a fence reaches. Two synchronise only if each lies within the other's scope.
enum class Scope : uint8_t { item, warp, group, device };

/// The scopes of a work-item that a release or an acquire goes through.
struct Reach {
    uint32_t group = 0, item = 0;
    Scope widest = Scope::device;
    Scope narrowest = Scope::warp;  ///< Of all that the kernel uses. Nothing need be left for a narrower one.
};

/// What releases have left in one place: an atomic's location, or a fence that waits for its relaxed atomic.
class Signal {
public:
    void deposit(const Reach& reach, const Knowledge& knowledge);
    void collect(const Reach& reach, Knowledge& into) const;
    /// A relaxed atomic hands a signal on, between a fence and a location.
    void add(const Signal& more);
    /// The same, with only what that reach could collect.
    void add(const Signal& more, const Reach& reach);

    bool is_empty() const { return by_domain_.empty(); }

private:
    /// A scope, and the group and warp that it is of.
    using Domain = std::tuple<Scope, uint32_t, uint32_t>;

    static void for_domains(const Reach& reach, const auto& visit);

    std::map<Domain, Knowledge> by_domain_;
};

}  // namespace passlens
