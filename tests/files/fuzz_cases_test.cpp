#include "fuzz/properties.hpp"
#include "support/fixtures.hpp"

namespace passlens {
namespace {

TEST(FuzzCases, EachIsRefusedOrReadSoundly) {
    for (const auto& [reader, check] : {std::pair{"mask", &check_mask_reader},
                                        {"project", &check_project_reader},
                                        {"recording", &check_recording_reader},
                                        {"formula", &check_formula_reader}})
        for (const fs::path& file : fs::directory_iterator(fs::path(PASSLENS_SOURCES "/tests/fuzz/cases") / reader))
            EXPECT_NO_THROW(check(read_file(file, "case", max_text_bytes))) << file;
}

}  // namespace
}  // namespace passlens
