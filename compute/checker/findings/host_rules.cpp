#include "recording/host_rules.hpp"

#include <algorithm>

#include "findings/rule_text.hpp"

namespace passlens {
namespace {

constexpr std::pair<HostRule, RuleText> host_rule_texts[] = {
    {HostRule::refused_call,
     {FindingKind::refused_call, "Refused call: {buffer} fails", "{text}",
      "Nothing that it should have done was done. Mend the call, and test what every call returns."}},
    {HostRule::unordered_commands,
     {FindingKind::unordered_commands, "Unordered commands: two touch \"{buffer}\" with nothing to order them",
      "{text} Both touch byte {2}; they are commands {0} and {1}.",
      "Put both in one in-order queue or stream, or make the later wait for an event of the earlier."}},
    {HostRule::unawaited_transfer,
     {FindingKind::unordered_commands,
      "Unordered commands: the host does not wait for a non-blocking copy of \"{buffer}\"", "{text}",
      "Make the call blocking, or wait for its event or its queue before the host's memory is used again."}},
    {HostRule::still_mapped,
     {FindingKind::unordered_commands, "Unordered commands: \"{buffer}\" is used while the host has it mapped",
      "{text} uses bytes that are mapped for writing. A device need not see what the host put there.",
      "Unmap it first."}},
    {HostRule::released_memory,
     {FindingKind::out_of_bounds, "Out of bounds: \"{buffer}\" is used after it was released", "It is given to {text}.",
      "Release it only once its last command is enqueued. Being a kernel's argument does not keep it."}},
    {HostRule::not_shared_memory,
     {FindingKind::host_pointer, "Host pointer: {buffer} is given the host's own memory",
      "Argument {0} does not point into memory from clSVMAlloc, and this device shares no other.",
      "Allocate it with clSVMAlloc, or copy it to a buffer."}},
    {HostRule::changed_host_memory,
     {FindingKind::unordered_commands, "The host changed the memory behind \"{buffer}\" without mapping it",
      "It was made with CL_MEM_USE_HOST_PTR, and changed before its first use.",
      "The replay takes the new bytes, but a device may have copied the old ones. Fill the memory first, or "
      "map the buffer.",
      true}},
    {HostRule::round_trip,
     {FindingKind::needless_copy, "Needless round trip: bytes of \"{buffer}\" go to the host and back",
      "The {0} bytes that command {1} read back are uploaded again unchanged.",
      "It costs only time. Leave them on the device, and exchange the buffers or copy them there.", true}},
    {HostRule::unwritten_read_back,
     {FindingKind::unwritten_output, "Unwritten output: part of \"{buffer}\" goes to the host, but nothing wrote it",
      "{0} of the {1} bytes were never written. The first is byte {2}.",
      "Check that the launch covers the last rows and columns: round its range up, and test the index in the "
      "kernel."}},
    {HostRule::unfilled_list,
     {FindingKind::unwritten_output, "Unwritten output: the end of \"{buffer}\" goes to the host, but nothing wrote it",
      "{0} of the {1} bytes, from byte {2} on. Its kernel counts with atomics, so this is taken for a list that is not "
      "full.",
      "Use only as many entries as the kernel counted. If it should be full, check the launch's range.", true}},
    {HostRule::acc_host_pointer,
     {FindingKind::host_pointer, "Host pointer: a region follows a pointer into the host's memory",
      "The region {text} memory that is not on the device.",
      "Name what the pointer leads to in a data clause, as in copyin(p[0:n]). A pointer alone is copied as a "
      "number."}},
    {HostRule::acc_shallow_copy,
     {FindingKind::host_pointer, "Host pointer: \"{buffer}\" was copied without what it points to",
      "The region {text} through the pointer at byte {0} of its {1}, which still holds a host's address. "
      "Line {other_line} put it on the device.",
      "A cv::Mat or a vector is only a header. After it, copy what it points to, as in "
      "copyin(m.data[0:m.rows * m.step]); or pass a plain pointer and the sizes."}},
    {HostRule::acc_device_pointer,
     {FindingKind::host_pointer, "Device pointer: the host follows a pointer into \"{buffer}\"",
      "The host {text} byte {0} of the device's memory.",
      "Use the host's own copy, after update self or acc_memcpy_from_device. Detach a struct's pointers "
      "before it is copied back."}},
    {HostRule::acc_outside_clause,
     {FindingKind::out_of_bounds, "Out of bounds: a region leaves \"{buffer}\"",
      "It {text} byte {0}, but line {other_line} put only {1} bytes on the device.",
      "Test the index, or widen the clause. A section is [start:length], and a picture takes rows * step, "
      "which can be more than rows * cols."}},
    {HostRule::acc_deleted,
     {FindingKind::out_of_bounds, "Freed memory: \"{buffer}\" is no longer on the device",
      "The program {text} it after line {other_line} removed it.",
      "Keep the data on the device until its last use, and detach pointers to it when it goes."}},
    {HostRule::acc_partly_present,
     {FindingKind::refused_call, "Partly present: a clause only overlaps \"{buffer}\"",
      "It names {0} bytes from byte {1}, but line {other_line} put {2} bytes on the device. A device stops "
      "the program here.",
      "Give the first clause the whole range: for a picture rows * step, not rows * cols. Remove data with "
      "exit data before its memory is freed."}},
    {HostRule::acc_not_present,
     {FindingKind::refused_call, "Not present: the data is not on the device",
      "None of the {0} bytes are. A device stops the program here.",
      "Put it there first, with a data region or enter data. Name what a pointer leads to as p[0:n]."}},
    {HostRule::acc_unwritten_read,
     {FindingKind::unwritten_read, "Unwritten read: a region reads \"{buffer}\" before anything wrote it",
      "It reads byte {0} of {1}. Line {other_line} made room for them, but copied nothing there.",
      "create and copyout send nothing to the device, and nor does copyin of what is already present. Use "
      "copyin or copy at first, or update device."}},
    {HostRule::acc_unwritten_output,
     {FindingKind::unwritten_output, "Unwritten output: part of \"{buffer}\" goes to the host, but nothing wrote it",
      "{0} of the {1} bytes were never written, and replace the host's. The first is byte {2}.",
      "Let the loops cover all of it, or use copy in place of copyout, so that the rest keeps its values."}},
    {HostRule::acc_lost_result,
     {FindingKind::stale_read, "Lost result: the host reads \"{buffer}\", but the result never came back",
      "The region at line {other_line} changed byte {0} on the device. The host still has the old value.",
      "Use copy or copyout. While the data stays present those copy nothing: use update self."}},
    {HostRule::acc_lost_upload,
     {FindingKind::stale_read, "Lost result: a region reads \"{buffer}\", but an earlier result never came back",
      "The region at line {other_line} changed byte {0} on the device. Then the host's old value was copied "
      "there again.",
      "Put one data region around both, so that the result stays on the device; or copy it out first."}},
    {HostRule::acc_old_input,
     {FindingKind::stale_read, "Old input: the host reads \"{buffer}\" as it was before the device changed it",
      "The region at line {other_line} changed byte {0} on the device, and that was never copied back.",
      "The device went on to use it, and other results came back, so it may be meant as scratch.", true}},
    {HostRule::acc_dropped_result,
     {FindingKind::stale_read, "Lost result: what a region wrote to \"{buffer}\" never came back",
      "No region read it, and nothing at all was copied back afterwards.",
      "Use copy or copyout. While the data stays present those copy nothing: use update self."}},
    {HostRule::acc_unused_result,
     {FindingKind::stale_read, "Unused result: what a region wrote to \"{buffer}\" never came back",
      "No region read it, and the host was not seen to read its own copy.",
      "If it is wanted, copy it out. After exchanging two arrays, make sure that the newer is copied.", true}},
    {HostRule::acc_stale_copy,
     {FindingKind::stale_read, "Stale copy: a region reads \"{buffer}\", which the host has since changed",
      "Byte {0} differs from the host's.",
      "Use update device after the change. copyin copies nothing while the data is present."}},
    {HostRule::acc_unordered,
     {FindingKind::unordered_commands, "Unordered commands: two touch \"{buffer}\" with nothing to order them",
      "{text} The first is at line {other_line}.",
      "Put a wait between them, or give both the same async queue. What has no async clause waits for no queue."}},
    {HostRule::kernel_follows_host_pointer,
     {FindingKind::host_pointer, "Host pointer: the kernel follows a pointer into the host's memory",
      "{Who} uses an address that no device can reach.",
      "Copy the data to the device, and pass that pointer. Copying a struct copies its pointers, but not "
      "what they point to."}},
    {HostRule::host_follows_device_pointer,
     {FindingKind::host_pointer, "Device pointer: the host follows a pointer into \"{buffer}\"",
      "That memory is on the device, so the program ends here.",
      "Copy the data back with cudaMemcpy first, or allocate it with cudaMallocManaged."}},
    {HostRule::shared_memory_not_awaited,
     {FindingKind::unordered_commands, "Unordered commands: \"{buffer}\" is touched before a command on it was awaited",
      "{text} Both touch byte {0}.", "Wait for its stream or for an event first, as with cudaStreamSynchronize."}},
};
static_assert(std::size(host_rule_texts) == std::size(Names<HostRule>::words));

}  // namespace

RuleText text_of(HostRule rule) {
    return std::ranges::find(host_rule_texts, rule, [](const auto& row) { return row.first; })->second;
}

}  // namespace passlens
