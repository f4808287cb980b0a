#include "live_messages/live_messages.hpp"

#include "archive/binary.hpp"

namespace passlens::live {

std::string encode(const Request& request) {
    return encoded(request);
}

std::string encode(const Reply& reply) {
    return encoded(reply);
}

Request decode_request(const std::string& bytes) {
    return decoded<Request>(bytes);
}

Reply decode_reply(const std::string& bytes) {
    return decoded<Reply>(bytes);
}

}  // namespace passlens::live
