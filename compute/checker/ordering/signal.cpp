#include "ordering/signal.hpp"

#include "recording/grid.hpp"

namespace passlens {

void Signal::for_domains(const Reach& reach, const auto& visit) {
    for (const Scope scope : {Scope::warp, Scope::group, Scope::device})
        if (reach.narrowest <= scope && scope <= reach.widest)
            visit(Domain{scope, scope == Scope::device ? 0 : reach.group,
                         scope == Scope::warp ? reach.item / warp_items : 0});
}

void Signal::deposit(const Reach& reach, const Knowledge& knowledge) {
    for_domains(reach, [&](const Domain& domain) { by_domain_[domain].add(knowledge); });
}

void Signal::collect(const Reach& reach, Knowledge& into) const {
    for_domains(reach, [&](const Domain& domain) {
        if (const auto found = by_domain_.find(domain); found != by_domain_.end()) into.add(found->second);
    });
}

void Signal::add(const Signal& more) {
    for (const auto& [domain, knowledge] : more.by_domain_) by_domain_[domain].add(knowledge);
}

void Signal::add(const Signal& more, const Reach& reach) {
    for_domains(reach, [&](const Domain& domain) {
        if (const auto found = more.by_domain_.find(domain); found != more.by_domain_.end())
            by_domain_[domain].add(found->second);
    });
}

}  // namespace passlens
