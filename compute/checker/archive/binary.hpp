#pragma once

#include <sstream>

#include <cereal/archives/binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>

// Values on their way between two of our own processes. Whoever includes this links cereal.
namespace passlens {

template <typename Message>
std::string encoded(const Message& message) {
    std::ostringstream stream;
    cereal::BinaryOutputArchive{stream}(message);
    return std::move(stream).str();
}

template <typename Message>
Message decoded(const std::string& bytes) {
    // An istringstream would copy them, and they may be a whole run's pixels.
    struct View : std::streambuf {
        View(char* first, size_t size) { setg(first, first, first + size); }
    } view(const_cast<char*>(bytes.data()), bytes.size());
    std::istream stream(&view);
    Message message;
    cereal::BinaryInputArchive{stream}(message);
    return message;
}

}  // namespace passlens
