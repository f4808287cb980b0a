#include "ordering/signal.hpp"

#include "recording/grid.hpp"

namespace passlens {
namespace {

constexpr Scope all_scopes[] = {Scope::warp, Scope::group, Scope::device};

}  // namespace

Signal::Domain Signal::domain_of(uint32_t group, uint32_t item, Scope scope) {
    return {scope, scope == Scope::device ? 0 : group, scope == Scope::warp ? item / warp_items : 0};
}

void Signal::deposit(uint32_t group, uint32_t item, Scope widest, const Knowledge& knowledge) {
    for (const Scope scope : all_scopes)
        if (scope <= widest) by_domain_[domain_of(group, item, scope)].add(knowledge);
}

void Signal::collect(uint32_t group, uint32_t item, Scope widest, Knowledge& into) const {
    for (const Scope scope : all_scopes)
        if (const auto found = by_domain_.find(domain_of(group, item, scope));
            scope <= widest && found != by_domain_.end())
            into.add(found->second);
}

void Signal::add(const Signal& more) {
    for (const auto& [domain, knowledge] : more.by_domain_) by_domain_[domain].add(knowledge);
}

}  // namespace passlens
