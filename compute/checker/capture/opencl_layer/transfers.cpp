#include "opencl_layer/transfers.hpp"

#include "recording/host_rules.hpp"

namespace passlens::layer {
namespace {

/// Each new command is compared with all of them.
constexpr size_t max_watched_transfers = 256;

}  // namespace

void Transfers::add(Transfer transfer) {
    if (pending_.size() >= max_watched_transfers && pending_.front().kind == Transfer::upload) pending_.pop_front();
    pending_.push_back(std::move(transfer));
}

std::vector<cl_event> Transfers::events_in_the_way(const Block& host) const {
    std::vector<cl_event> events;
    for (const Transfer& transfer : pending_)
        if (transfer.event && transfer.host.overlaps(host.host_span()) && (*timeline_)[transfer.step].is_issued())
            events.push_back(transfer.event);
    return events;
}

void Transfers::hand_over(const Block& host, bool writes, const Step& next) {
    std::erase_if(pending_, [&](Transfer& transfer) {
        if (!transfer.host.overlaps(host.host_span()) || (transfer.kind == Transfer::upload && !writes)) return false;
        if (!(*timeline_)[transfer.step].is_issued()) {
            journal_->unseen("A command uses the host's memory that a copy will fill once a user event is set.");
            return false;
        }
        // Rectangles may lie between each other's rows.
        if (!check(transfer) && transfer.kind != Transfer::map && host.is_dense() && transfer.host.is_dense() &&
            !timeline_->follows(next.after, transfer.step))
            report(transfer, next.name + " uses the same memory of the host's, and nothing orders the two.");
        deliver(transfer);
        return true;
    });
}

void Transfers::end_awaited() {
    std::erase_if(pending_, [&](Transfer& transfer) {
        if (!(*timeline_)[transfer.step].is_awaited) return false;
        check(transfer);
        deliver(transfer);
        return true;
    });
    std::erase_if(kept_, [&](const auto& kept) { return (*timeline_)[kept.first].is_awaited; });
}

void Transfers::end_program() {
    for (const Transfer& transfer : pending_)
        if (transfer.was_touched() || (transfer.kind == Transfer::read && !transfer.watches_pages()))
            report(transfer, "Nothing ever waits for it, so the bytes need not have come when the host used them.");
}

bool Transfers::check(const Transfer& transfer) {
    if (transfer.kind == Transfer::map && !transfer.drivers) return false;
    if (!is_in_address_space(transfer.host.host_span()))
        report(transfer, "The host's memory is freed before anything has waited for the copy.");
    else if (transfer.was_touched())
        report(transfer, "The host touches the memory that this call fills, before anything has waited for it.");
    else if (transfer.kind == Transfer::upload && transfer.host.gathered() != transfer.bytes)
        report(transfer, "The host changes the memory that this call uploads, before anything has waited for it.");
    else
        return false;
    return true;
}

void Transfers::deliver(Transfer& transfer) {
    if (transfer.event) spent_events_.push_back(transfer.event);
    if (transfer.watch) transfer.watch->end();
    if (transfer.kind == Transfer::upload || !is_in_address_space(transfer.host.host_span())) return;
    if (transfer.drivers) std::copy_n(transfer.drivers, transfer.host.reach(), transfer.host.host_span().data());
    if (!transfer.host.is_dense()) transfer.bytes = transfer.host.gathered();
    const std::span<const uint8_t> bytes =
        transfer.host.is_dense() ? transfer.host.host_span() : std::span(transfer.bytes);
    const Step& step = (*timeline_)[transfer.step];
    const Extent& extent = transfer.host.extent;
    const size_t slice_bytes = extent.bytes * extent.rows;
    for (size_t slice = 0; step.is_issued() && !transfer.is_blank && slice < extent.slices; ++slice)
        journal_->seen(step.last_command + 1 - static_cast<int>(extent.slices - slice),
                       bytes.subspan(slice * slice_bytes, slice_bytes));
}

void Transfers::report(const Transfer& transfer, const std::string& text) {
    const Step& step = (*timeline_)[transfer.step];
    journal_->issue(
        {.action = Mishap{HostRule::unawaited_transfer, transfer.buffer, text}, .name = step.name, .queue = step.queue},
        step.stack);
}

}  // namespace passlens::layer
