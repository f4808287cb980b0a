#pragma once

#include "archive/array_entries.hpp"
#include "archive/entries.hpp"
#include "recording/host_rules.hpp"

// The keys of each value in a recording. Saved files hold them, so none may change its name or meaning, and a new one
// must do nothing while it has its field's default.
namespace passlens {

template <typename Value, typename Wanted>
concept Is = std::same_as<std::remove_const_t<Value>, Wanted>;

void for_fields(Is<Place> auto& of, auto&& field) {
    field("file", of.file);
    field("line", of.line);
}

void for_fields(Is<Frame> auto& of, auto&& field) {
    field("module", of.module);
    field("address", of.address);
}

void for_fields(Is<Sampler> auto& of, auto&& field) {
    field("bits", of.bits);
}

void for_fields(Is<PartOf> auto& of, auto&& field) {
    field("allocation", of.allocation);
    field("offset", of.offset);
}

void for_fields(Is<Symbol> auto& of, auto&& field) {
    field("name", of.name);
    field("allocation", of.allocation);
}

void for_fields(Is<Enqueue> auto& of, auto&& field) {
    field("launch", of.launch);
}

void for_fields(Is<Free> auto& of, auto&& field) {
    field("allocation", of.allocation);
}

void for_fields(Is<Source> auto& of, auto&& field) {
    field("path", of.path);
    field("text", of.text);
    field("options", of.options);
    field("headers", of.headers);
    field("is_sealed", of.is_sealed);
    field("has_host_code", of.has_host_code);
}

void for_fields(Is<Layout> auto& of, auto&& field) {
    field("type", of.type);
    field("channels", of.channels);
    field("width", of.width);
    field("height", of.height);
    field("pitch", of.pitch);
    field("is_picture", of.is_picture);
}

void for_fields(Is<Allocation> auto& of, auto&& field) {
    field("name", of.name);
    field("layout", of.layout);
    field("contents", of.contents);
    field("on_host", of.on_host);
    field("is_untyped", of.is_untyped);
    field("part_of", of.part_of);
    field("permission", of.permission);
    field("image", of.image);
    field("layers", of.layers);
    field("normalized", of.normalized);
    field("sampler", of.sampler);
}

void for_fields(Is<PointerField> auto& of, auto&& field) {
    field("offset", of.offset);
    field("allocation", of.allocation);
    field("displacement", of.displacement);
}

void for_fields(Is<Argument> auto& of, auto&& field) {
    field("kind", of.kind);
    field("allocation", of.allocation);
    field("local_bytes", of.local_bytes);
    field("sampler", of.sampler);
    field("value", of.value);
    field("pointers", of.pointers);
    field("in_constant_memory", of.in_constant_memory);
    field("displacement", of.displacement);
}

void for_fields(Is<Launch> auto& of, auto&& field) {
    field("program", of.program);
    field("kernel", of.kernel);
    field("global", of.global);
    field("local", of.local);
    field("offset", of.offset);
    field("shared_bytes", of.shared_bytes);
    field("arguments", of.arguments);
    field("symbols", of.symbols);
    field("writes", of.writes);
    field("is_cooperative", of.is_cooperative);
}

void for_fields(Is<Copy::End> auto& of, auto&& field) {
    field("allocation", of.allocation);
    field("origin", of.origin);
    field("pitch", of.pitch);
}

void for_fields(Is<Copy> auto& of, auto&& field) {
    field("from", of.from);
    field("to", of.to);
    field("region", of.region);
}

void for_fields(Is<Pattern> auto& of, auto&& field) {
    field("allocation", of.allocation);
    field("offset", of.offset);
    field("bytes", of.bytes);
    field("value", of.value);
}

void for_fields(Is<ReadBack> auto& of, auto&& field) {
    field("from", of.from);
    field("region", of.region);
    field("seen", of.seen);
    field("is_probe", of.is_probe);
}

void for_fields(Is<Mishap> auto& of, auto&& field) {
    field("rule", of.rule);
    field("buffer", of.buffer);
    field("text", of.text);
    field("numbers", of.numbers);
    field("other_command", of.other_command);
}

void for_fields(Is<NativeLaunch> auto& of, auto&& field) {
    field("results", of.results);
}

void for_fields(Is<ArrayOrigin> auto& of, auto&& field) {
    field("stack", of.stack);
    field("clause", of.clause);
    field("is_member", of.is_member);
    field("position", of.position);
    field("count", of.count);
}

void for_fields(Is<ArrayNews> auto& of, auto&& field) {
    field("allocation", of.allocation);
    field("origin", of.origin);
    field("layout", of.layout);
}

void for_fields(Is<HostCommand> auto& of, auto&& field) {
    field("action", of.action);
    field("place", of.place);
    field("calls", of.calls);
    field("name", of.name);
    field("queue", of.queue);
    field("after", of.after);
    field("blocks", of.blocks);
}

/// Its lists have entries of their own.
void for_fields(Is<ProgramRun> auto& of, auto&& field) {
    field("name", of.name);
    field("exit_status", of.exit_status);
    field("ending", of.ending);
}

/// Its lists have entries of their own.
void for_fields(Is<Recording> auto& of, auto&& field) {
    field("outputs", of.outputs);
    field("waived_lines", of.waived_lines);
    field("host", of.host);
    field("unseen", of.unseen);
    field("remarks", of.remarks);
    field("chosen_launches", of.chosen_launches);
}

void for_fields(Is<Marker> auto& /*of*/, auto&& /*field*/) {}

/// By the place of each in HostCommand::action.
constexpr const char* action_keys[] = {"copy",      "fill",   "enqueue", "free",
                                       "read_back", "marker", "mishap",  "native_launch"};

}  // namespace passlens
