#include "base/line_diff.hpp"

#include <random>

#include <gmock/gmock.h>

#include "support/property.hpp"

namespace passlens {
namespace {

/// By trying every way.
int most_letters_in_common(std::string_view one, std::string_view other) {
    if (one.empty() || other.empty()) return 0;
    if (one[0] == other[0]) return 1 + most_letters_in_common(one.substr(1), other.substr(1));
    return std::max(most_letters_in_common(one.substr(1), other), most_letters_in_common(one, other.substr(1)));
}

TEST(LineDiff, HoldsBothTextsAndKeepsAllThatItCan) {
    for_seeds(300, [](uint64_t seed) {
        std::mt19937_64 random(seed);
        std::array<std::string, 2> letters;
        std::array<std::string, 2> texts;
        for (size_t side = 0; side < 2; ++side)
            for (uint64_t left = random() % 9; left > 0; --left) {
                letters[side] += static_cast<char>('a' + random() % 3);
                texts[side] += {letters[side].back(), '\n'};
            }
        const std::vector<DiffLine> lines = line_diff(texts[0], texts[1]);
        std::array<std::string, 2> rebuilt;
        for (DiffLine::Kind last = DiffLine::kept; const DiffLine& line : lines) {
            if (line.kind != DiffLine::added) rebuilt[0] += line.text;
            if (line.kind != DiffLine::removed) rebuilt[1] += line.text;
            RC_ASSERT(line.number == std::ssize(rebuilt[line.kind == DiffLine::removed ? 0 : 1]));
            RC_ASSERT(last != DiffLine::added || line.kind != DiffLine::removed);
            last = line.kind;
        }
        RC_ASSERT(rebuilt == letters);
        RC_ASSERT(std::ranges::count(lines, DiffLine::kept, &DiffLine::kind) ==
                  most_letters_in_common(letters[0], letters[1]));
    });
}

TEST(LineDiff, ShowsChangesWithTheLinesRoundThem) {
    using enum DiffLine::Kind;
    const std::vector<DiffLine> expected{{kept, "b", 2}, {removed, "c", 3}, {kept, "d", 3},
                                         {gap},          {kept, "f", 5},    {added, "g", 6}};
    EXPECT_EQ(changes_in(line_diff("a\r\nb\r\nc\r\nd\r\ne\r\nf", "a\nb\nd\ne\nf\ng\n"), 1), expected);
    EXPECT_THAT(changes_in(line_diff("a\n", "a"), 3), testing::IsEmpty());
}

}  // namespace
}  // namespace passlens
