#pragma once

#include "base/errors.hpp"

namespace passlens {

enum class SpecSection { build, launch, buffer };
enum class SettingKey {
    none,
    global,
    local,
    shared,
    repeat,
    swap,
    argument,
    upload,
    result,
    options,
    reference,
    readback
};

/// One setting of a KernelSpec, or a whole section of it.
struct SettingPlace {
    SpecSection section = SpecSection::build;
    size_t index = 0;  ///< Of the launch or the buffer.
    SettingKey key = SettingKey::none;
    size_t argument = 0;

    bool operator==(const SettingPlace&) const = default;
};

struct SettingMistake {
    SettingPlace place;
    std::string reason;  ///< Without the words that say where.
};

/// An InputError that knows which setting it is about, so that a form can show it there.
class SettingError : public InputError {
public:
    /// The message is the reason, after `title` if there is one.
    explicit SettingError(const SettingMistake& mistake, const std::string& title = {})
        : InputError("{}{}{}", title, title.empty() ? "" : ": ", mistake.reason), mistake_(mistake) {}

    /// The same mistake, seen from the launch or buffer that it lies in.
    SettingError(const SettingError& inner, const SettingPlace& outer, const std::string& title)
        : InputError("{}: {}", title, inner.what()), mistake_(inner.mistake_) {
        mistake_.place.section = outer.section;
        mistake_.place.index = outer.index;
    }

    const SettingMistake& mistake() const { return mistake_; }

private:
    SettingMistake mistake_;
};

/// Runs `work`, and blames any InputError on this place, which `title` names in the message.
template <typename Work>
auto at_setting(const SettingPlace& place, const std::string& title, const Work& work) {
    try {
        return work();
    } catch (const SettingError& inner) {
        throw SettingError(inner, place, title);
    } catch (const InputError& error) {
        throw SettingError({place, error.what()}, title);
    }
}

template <typename Work>
auto at_setting(SettingKey key, const std::string& title, const Work& work) {
    return at_setting(SettingPlace{.key = key}, title, work);
}

}  // namespace passlens
