#pragma once

#include "compare/causes.hpp"
#include "compare/verdict.hpp"
#include "findings/finding.hpp"

namespace passlens {

struct ProgramCheck;
struct Remedy;

/// What the status line says.
struct Headline {
    std::optional<Agreement> agreement;  ///< Empty while there is no verdict.
    std::string text;

    /// With a symbol, so that colour is not the only sign.
    std::string marked() const;
    bool operator==(const Headline&) const = default;
};

/// All that one verdict rests on: how the picture compares, and what the check of the code found.
struct Grounds {
    enum class Check {
        none,  ///< There is only a picture.
        running,
        unfinished,
        finished
    };

    std::optional<Verdict> picture;
    std::string pixels = "pixels";  ///< Those that were compared, as in "62% of pixels".
    Check check = Check::none;
    std::vector<Finding> findings;
    /// A pass of which one group was seen to write pixels after another had needed them.
    std::optional<int> overdue_pass;
    std::optional<Cause> mistake;  ///< One that reproduces the picture.
    std::string obstacle;          ///< Why the check did not finish, or the picture was not judged.
    bool is_guessed = false;       ///< The launch.
};

/// "Right" takes a picture that matches and a finished check with no fault. Anything less says what is missing.
Headline headline_of(const Grounds& grounds);

Headline headline_of(const ProgramCheck& check, const Verdict& picture);
/// Of one that was tried.
Headline headline_of(const Remedy& remedy);

}  // namespace passlens
