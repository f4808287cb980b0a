// The part of the C library that device code has, and traps.
#pragma once

__DEVICE void* memcpy(void* to, const void* from, size_t bytes) { return __builtin_memcpy(to, from, bytes); }
__DEVICE void* memset(void* to, int value, size_t bytes) { return __builtin_memset(to, value, bytes); }
__device__ void* malloc(size_t) __LACKS("malloc in device code");
__device__ void free(void*) __LACKS("free in device code");

__DEVICE void __print(double value) { __replay_print_value(__builtin_bit_cast(unsigned long, value)); }
__DEVICE void __print(float value) { __print(double(value)); }
template <typename _T> __DEVICE void __print(_T value) { __replay_print_value((unsigned long)value); }
template <typename... _Values> __DEVICE int printf(const char* format, _Values... values) {
    (__print(values), ...);
    return __replay_print((unsigned long)format);
}

__DEVICE void __assert_fail(const char* condition, const char* /*file*/, unsigned /*line*/, const char* /*function*/) {
    __replay_breach(__FAILED_ASSERT, (unsigned long)condition, 0, 0, 0);
    __replay_exit();
}
__DEVICE void __trap() {
    __breach(__TRAP);
    __replay_exit();
}
