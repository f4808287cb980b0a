#pragma once

#include <stdexcept>

#include <fmt/format.h>

namespace passlens {

/// Its message is a sentence for the user: the cause and, where there is one, the remedy.
class Error : public std::runtime_error {
public:
    template <typename... Args>
    explicit Error(fmt::format_string<Args...> text, Args&&... args)
        : std::runtime_error(fmt::format(text, std::forward<Args>(args)...)) {}
};

/// Bad usage or input: exit status 2.
class InputError : public Error {
    using Error::Error;
};

/// The work could not finish: exit status 3.
class Incomplete : public Error {
    using Error::Error;
};

/// A newer edit made the work needless.
class Cancelled : public std::exception {};

/// What to tell the user about any exception.
std::string message_of(const std::exception& error);

inline int exit_status_of(const std::exception& error) {
    return dynamic_cast<const InputError*>(&error) ? 2 : 3;
}

}  // namespace passlens
