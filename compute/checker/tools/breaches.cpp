#include "tools/breaches.hpp"

#include "findings/rule_text.hpp"

namespace passlens {

void BreachDetector::on_breach(const Breach& breach) {
    const RuleText text = text_of(breach.rule);
    // The rule's number stands where a race has its other site.
    const uint32_t rule = std::visit(
        [&](auto of_topic) { return breach.rule.index() << 8 | static_cast<size_t>(of_topic); }, breach.rule);
    const FindingLog::Key key{text.kind, Excuse::by_rule, {}, breach.region_id, breach.site, rule};
    log().next_access();
    log().count(key, nullptr, [&] {
        Finding finding = example(text.kind, breach.region_id, breach.offset, breach.size, breach.site);
        finding.excuse = text.is_note ? Excuse::by_rule : Excuse::none;
        finding.rule = breach.rule;
        finding.numbers = breach.numbers;
        finding.other_buffer = breach.other_buffer;
        finding.text = breach.text;
        if (breach.other_item)
            finding.other_actor = machine().grid().actor(machine().group_index(), *breach.other_item);
        if (breach.other_site) set_other_site(finding, *breach.other_site);
        return FindingLog::Entry{finding};
    });
}

}  // namespace passlens
