#include <bit>
#include <cstring>

#include "openacc_runtime/device.hpp"

// OpenACC's runtime library, with the numbers of GCC's openacc.h.
namespace passlens::openacc {
namespace {

enum DeviceType : int8_t { no_type = 0, host_type = 2, not_host_type = 4, nvidia_type = 5 };

bool is_our_type(int type) {
    return type != no_type && type != host_type && type <= nvidia_type;
}

void* enter_array(std::string_view name, void* host, size_t bytes, bool copies, int queue) {
    const Turn device;
    if (device->is_host_chosen) return host;
    if (!host || bytes == 0) return nullptr;
    const Range range = Range::of(host, bytes);
    return std::bit_cast<void*>(
        device->table.enter(device->log.directive(name, queue), range, copies).device_address(range.begin));
}

void exit_array(std::string_view name, void* host, size_t bytes, bool copies, bool finalizes, int queue) {
    if (const Turn device; !device->is_host_chosen && host && bytes > 0)
        device->table.exit(device->log.directive(name, queue), Range::of(host, bytes), copies, finalizes);
}

void update_array(std::string_view name, void* host, size_t bytes, bool to_device, int queue) {
    const Turn device;
    if (device->is_host_chosen || !host || bytes == 0) return;
    const Range range = Range::of(host, bytes);
    Mapping& mapping = device->table.require(range);
    if (to_device)
        device->transfers.upload(device->log.directive(name, queue), mapping, range);
    else
        device->transfers.download(device->log.directive(name, queue), mapping, range);
}

/// Null unless one block that is on the device holds all of it.
Block* block_holding(Device& device, Range range) {
    const auto* variable = device.declared.within(range).front();
    Block* block = device.memory.holds(range) ? device.memory.nearest(range.begin)
                   : variable                 ? variable->value->block.get()
                                              : nullptr;
    return block && !block->is_removed && block->addresses.holds(range) ? block : nullptr;
}

Block& require_block(Device& device, std::string_view name, Range range) {
    Block* block = block_holding(device, range);
    if (!block)
        device.log.refuse({HostRule::refused_call, std::string(name),
                           fmt::format("Its {} bytes do not lie in one allocation of the device's.", range.size())});
    return *block;
}

void copy_bytes(std::string_view name, void* on_device, void* on_host, size_t bytes, bool to_device, int queue) {
    const Turn device;
    if (bytes == 0) return;
    if (device->is_host_chosen) {
        std::memmove(to_device ? on_device : on_host, to_device ? on_host : on_device, bytes);
        return;
    }
    const Range range = Range::of(on_device, bytes);
    const Range host = Range::of(on_host, bytes);
    Block& block = require_block(*device, name, range);
    const Directive directive = device->log.directive(name, queue);
    const Range offsets{range.begin - block.addresses.begin, range.end - block.addresses.begin};
    Mapping* own = device->table.holder_of(host);
    if (own && own->device_address(host.begin) == range.begin)
        return to_device ? device->transfers.upload(directive, *own, host)
                         : device->transfers.download(directive, *own, host);
    if (!to_device) return device->transfers.download(directive, block, offsets, static_cast<uint8_t*>(on_host));
    device->transfers.upload(directive, static_cast<uint8_t*>(on_host), block, offsets);
    device->copies.fall_behind(block, offsets);
}

void wait_for(std::string_view name, int waiter, std::optional<int> awaited) {
    const Turn device;
    if (awaited)
        device->queues.wait(waiter, *awaited);
    else
        device->queues.wait_for_all(waiter);
    device->log.issue(device->log.directive(name, waiter), Marker());
}

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses)
// clang-format off
#define PASSLENS_WITH_ASYNC(name, parameters, call)                              \
    void name(PASSLENS_LIST parameters) { const int queue = no_queue; call; }    \
    void name##_async(PASSLENS_LIST parameters, int queue) { call; }
#define PASSLENS_LIST(...) __VA_ARGS__
#define PASSLENS_ENTER(name, copies) \
    void* name(void* host, size_t bytes) { return enter_array(#name, host, bytes, copies, no_queue); }
#define PASSLENS_UNSEEN(name) \
    void* name() { Turn()->log.journal().unseen("OpenACC's " #name " is not supported."); return nullptr; }

extern "C" {

PASSLENS_ENTER(acc_copyin, true)
PASSLENS_ENTER(acc_pcopyin, true)
PASSLENS_ENTER(acc_present_or_copyin, true)
PASSLENS_ENTER(acc_create, false)
PASSLENS_ENTER(acc_pcreate, false)
PASSLENS_ENTER(acc_present_or_create, false)
void acc_copyin_async(void* host, size_t bytes, int queue) { enter_array(__func__, host, bytes, true, queue); }
void acc_create_async(void* host, size_t bytes, int queue) { enter_array(__func__, host, bytes, false, queue); }
PASSLENS_WITH_ASYNC(acc_copyout, (void* host, size_t bytes), exit_array(__func__, host, bytes, true, false, queue))
PASSLENS_WITH_ASYNC(acc_delete, (void* host, size_t bytes), exit_array(__func__, host, bytes, false, false, queue))
PASSLENS_WITH_ASYNC(acc_copyout_finalize, (void* host, size_t bytes), exit_array(__func__, host, bytes, true, true, queue))
PASSLENS_WITH_ASYNC(acc_delete_finalize, (void* host, size_t bytes), exit_array(__func__, host, bytes, false, true, queue))
PASSLENS_WITH_ASYNC(acc_update_device, (void* host, size_t bytes), update_array(__func__, host, bytes, true, queue))
PASSLENS_WITH_ASYNC(acc_update_self, (void* host, size_t bytes), update_array(__func__, host, bytes, false, queue))
PASSLENS_WITH_ASYNC(acc_memcpy_to_device, (void* to, void* from, size_t bytes), copy_bytes(__func__, to, from, bytes, true, queue))
PASSLENS_WITH_ASYNC(acc_memcpy_from_device, (void* to, void* from, size_t bytes), copy_bytes(__func__, from, to, bytes, false, queue))

void acc_attach(uintptr_t pointer) { Turn()->table.attach(pointer, 0); }
void acc_detach(uintptr_t pointer) { Turn()->table.detach(pointer, false); }
void acc_detach_finalize(uintptr_t pointer) { Turn()->table.detach(pointer, true); }
void acc_attach_async(uintptr_t pointer, int /*queue*/) { acc_attach(pointer); }
void acc_detach_async(uintptr_t pointer, int /*queue*/) { acc_detach(pointer); }
void acc_detach_finalize_async(uintptr_t pointer, int /*queue*/) { acc_detach_finalize(pointer); }

void acc_wait(int queue) { wait_for(__func__, no_queue, queue); }
void acc_async_wait(int queue) { wait_for(__func__, no_queue, queue); }
void acc_wait_async(int queue, int waiter) { wait_for(__func__, waiter, queue); }
void acc_wait_all() { wait_for(__func__, no_queue, {}); }
void acc_async_wait_all() { wait_for(__func__, no_queue, {}); }
void acc_wait_all_async(int waiter) { wait_for(__func__, waiter, {}); }
int acc_async_test(int queue) { wait_for(__func__, no_queue, queue); return 1; }
int acc_async_test_all() { wait_for(__func__, no_queue, {}); return 1; }
void acc_set_default_async(int queue) { Turn()->log.default_async = queue < 0 && queue != no_queue ? first_default_queue : queue; }
int acc_get_default_async() { return Turn()->log.default_async; }

int acc_get_num_devices(int type) { return type == host_type || is_our_type(type) ? 1 : 0; }
int acc_get_device_type() { return Turn()->is_host_chosen ? host_type : nvidia_type; }
int acc_get_device_num(int /*type*/) { return 0; }
void acc_set_device_type(int type) { Turn()->is_host_chosen = type == host_type; }
void acc_set_device_num(int /*number*/, int type) { if (type != no_type) acc_set_device_type(type); }
void acc_init(int type) { acc_set_device_type(type); }
void acc_shutdown(int /*type*/) { wait_for(__func__, no_queue, {}); }

PASSLENS_UNSEEN(acc_get_cuda_stream)
PASSLENS_UNSEEN(acc_set_cuda_stream)
PASSLENS_UNSEEN(acc_get_current_cuda_context)
PASSLENS_UNSEEN(acc_get_current_cuda_device)
PASSLENS_UNSEEN(acc_prof_register)
PASSLENS_UNSEEN(acc_prof_unregister)
PASSLENS_UNSEEN(acc_prof_lookup)
// Of GCC 11 and before.
PASSLENS_UNSEEN(GOACC_enter_exit_data)
PASSLENS_UNSEEN(GOACC_parallel)
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)

int acc_on_device(int type) {
    if (type == no_type) return 1;
    return static_cast<int>(Turn::is_in_region() ? type == not_host_type || type == nvidia_type : type == host_type);
}

size_t acc_get_property(int /*number*/, int type, int property) {
    enum Property : uint8_t { memory = 1, free_memory = 2 };
    if (!is_our_type(type)) return 0;
    return property == memory ? DeviceMemory::capacity : property == free_memory ? Turn()->memory.free_bytes() : 0;
}

const char* acc_get_property_string(int /*number*/, int /*type*/, int property) {
    constexpr int text_bit = 0x10000;
    return (property & text_bit) != 0 ? "passlens" : nullptr;
}

void* acc_malloc(size_t bytes) {
    const Turn device;
    if (bytes == 0) return nullptr;
    if (device->is_host_chosen) return std::malloc(bytes);
    const std::shared_ptr<Block> block = device->transfers.allocate(device->log.directive(__func__), bytes);
    return block ? block->data : nullptr;
}

void acc_free(void* address) {
    const Turn device;
    if (!address) return;
    if (device->is_host_chosen && !device->memory.holds(Range::of(address, 1))) return std::free(address);
    Block* block = block_holding(*device, Range::of(address, 1));
    if (!block || block->data != address || !block->mappings.empty())
        device->log.refuse({HostRule::refused_call, __func__,
                            "Its address is not from acc_malloc, or was already freed, or is still mapped."});
    device->transfers.release(device->log.directive(__func__), *block);
}

void acc_map_data(void* host, void* address, size_t bytes) {
    const Turn device;
    if (device->is_host_chosen || bytes == 0) return;
    const Range range = Range::of(address, bytes);
    Block& block = require_block(*device, __func__, range);
    if (device->table.find(Range::of(host, bytes)))
        device->log.refuse({HostRule::refused_call, __func__, "The host's data is already present."});
    const size_t offset = range.begin - block.addresses.begin;
    Mapping& mapping = device->table.add(Range::of(host, bytes), block.shared_from_this(), offset);
    mapping.is_permanent = true;
    std::memcpy(mapping.host_then.data(), host, bytes);
}

void acc_unmap_data(void* host) {
    const Turn device;
    if (device->is_host_chosen) return;
    Mapping& mapping = device->table.require(Range::of(host, 0));
    if (!mapping.is_permanent || mapping.structured > 0 || device->declared.within(mapping.host).front())
        device->log.refuse(
            {HostRule::refused_call, __func__, "acc_map_data did not map it, or a data region still uses it."});
    device->table.remove(mapping);
}

uintptr_t acc_deviceptr(uintptr_t host) {
    const Turn device;
    return device->is_host_chosen || device->table.holder_of({host, host}) ? device->table.device_address(host) : 0;
}

uintptr_t acc_hostptr(uintptr_t address) {
    const Turn device;
    if (device->is_host_chosen) return address;
    if (const Block* block = block_holding(*device, {address, address + 1}))
        for (const Mapping* mapping : block->mappings)
            if (const size_t at = address - mapping->device_address(mapping->host.begin); at < mapping->host.size())
                return mapping->host.begin + at;
    return 0;
}

int acc_is_present(void* host, size_t bytes) {
    const Turn device;
    return static_cast<int>(device->is_host_chosen || device->table.holder_of(Range::of(host, bytes)) != nullptr);
}
}

}  // namespace passlens::openacc
