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
    std::istringstream stream(bytes);
    Message message;
    cereal::BinaryInputArchive{stream}(message);
    return message;
}

}  // namespace passlens
