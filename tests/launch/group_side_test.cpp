#include "guess/group_side.hpp"

#include "support/fixtures.hpp"

namespace passlens {
namespace {

using testing::ElementsAre;

/// From groups of 16 to groups of 8.
KernelSpec with_side_8(const std::string& options, LaunchSpec launch, const std::vector<std::string>& names = {}) {
    Signature kernel{.name = "k"};
    for (const std::string& name : names) kernel.parameters.push_back({.name = name});
    launch.name = "k";
    if (launch.global.empty()) launch.global = {"width", "height"};
    launch.local.assign(launch.global.size(), "16");
    KernelSpec spec{.options = options, .launches = {launch}};
    set_group_side(spec, 8, "__attribute__((reqd_work_group_size(N, N, 1)))", {{kernel}});
    EXPECT_EQ(group_side(spec), 8);
    return spec;
}

TEST(GroupSide, ChangesOnlyTheMacrosThatAreTheSide) {
    EXPECT_EQ(with_side_8("-DBINS=16 -DTILE=16 -D BLOCK_SIZE=16 -DGAIN=1.16 -Iv16/16 -DN=16 -DW={16 + 2 * radius} "
                          "-DMASK={1,16,1} -DTILE_W=160",
                          {})
                  .options,
              "-DBINS=16 -DTILE=8 -D BLOCK_SIZE=8 -DGAIN=1.16 -Iv16/16 -DN=8 -DW={8 + 2 * radius} "
              "-DMASK={1,16,1} -DTILE_W=160");
}

TEST(GroupSide, ChangesTheRangesRoundingAndNotItsSize) {
    for (const auto& [before, after] : {std::pair{"round_up(width, 16)", "round_up(width, 8)"},
                                        {"round_up(width / 16, 16)", "round_up(width / 16, 8)"},
                                        {"ceil(width / 16) * 16", "ceil(width / 8) * 8"},
                                        {"16 * ceil(width / 16)", "8 * ceil(width / 8)"},
                                        {"floor((width + 15) / 16) * 16", "floor((width + 7) / 8) * 8"},
                                        {"floor((width + 16 - 1) / 16) * 16", "floor((width + 8 - 1) / 8) * 8"},
                                        {"width / 16", "width / 16"},
                                        {"width - 16", "width - 16"},
                                        {"16", "16"}})
        EXPECT_THAT(with_side_8("", {.global = {before, before}}).launches[0].global, ElementsAre(after, after));
}

TEST(GroupSide, ChangesTilesAndLeavesOtherArguments) {
    for (const auto& [name, before, after] : {std::tuple{"bins", "16", "16"},
                                              {"divisor", "1 / 16", "1 / 16"},
                                              {"tile_size", "16", "8"},
                                              {"local_width", "16 + 2", "8 + 2"},
                                              {"span", "2 * radius + 16", "2 * radius + 8"},
                                              {"tile", "local(16 * (16 + 2 * radius) * (16 + 2 * radius))",
                                               "local(16 * (8 + 2 * radius) * (8 + 2 * radius))"},
                                              {"tile", "local(4 * (16 + 2)^2)", "local(4 * (8 + 2)^2)"},
                                              {"tile", "local(16 * 16 * 16)", "local(16 * 8 * 8)"},
                                              {"counts", "local(4 * 16)", "local(4 * 16)"}})
        EXPECT_EQ(with_side_8("", {.args = {{{before}}}}, {name}).launches[0].args[0].text(), after);
}

TEST(GroupSide, ALineOfLocalMemoryFollowsUnlessAMacroClaimsItsLength) {
    const LaunchSpec launch{.global = {"width"}, .shared = "4 * 16"};
    EXPECT_EQ(with_side_8("", launch).launches[0].shared, "4 * 8");
    EXPECT_EQ(with_side_8("-DBINS=16", launch).launches[0].shared, "4 * 16");
}

}  // namespace
}  // namespace passlens
