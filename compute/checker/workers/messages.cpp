#include "workers/messages.hpp"

#include <sstream>

#include <cereal/archives/binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>

namespace passlens {

/// A trace has millions of these, which go as their bytes.
template <typename Archive, typename Plain>
    requires std::same_as<Plain, Event> || std::same_as<Plain, Step> || std::same_as<Plain, Footprint>
void serialize(Archive& archive, Plain& value) {
    archive(cereal::binary_data(&value, sizeof value));
}

namespace {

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

}  // namespace

std::string encode(const Question& question) {
    return encoded(question);
}

std::string encode(const Answer& answer) {
    return encoded(answer);
}

Question decode_question(const std::string& bytes) {
    return decoded<Question>(bytes);
}

Answer decode_answer(const std::string& bytes) {
    return decoded<Answer>(bytes);
}

}  // namespace passlens
