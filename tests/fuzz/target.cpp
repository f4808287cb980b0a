#include "fuzz/properties.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
    passlens::CHECK_READER({reinterpret_cast<const char*>(bytes), size});
    return 0;
}
