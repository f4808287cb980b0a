// Like the real one, it heeds NDEBUG each time that it is included.
#undef assert
#ifdef NDEBUG
#define assert(...) void(0)
#else
#define assert(...) (static_cast<bool>(__VA_ARGS__) ? void(0) : __assert_fail(#__VA_ARGS__, nullptr, 0, nullptr))
#endif
