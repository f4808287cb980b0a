#include <random>

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "filter/mask_text.hpp"
#include "projects/draft.hpp"
#include "projects/project_file.hpp"
#include "support/fixtures.hpp"
#include "system/text_file.hpp"

namespace passlens {
namespace {

constexpr auto worded_path = "/no such/a.passlens";
const std::string worded_start = "# For the lab\nimage='sample:dot'   # small\nformat = 1\n\n# ---- stages ----\n\n";
const std::string worded_blur = "# Soften\n[[stage]]\n  passes = 0x3  # enough\n  mask = 'gaussian:1'\n";
const std::string worded_edge =
    "# Edges\n[[ stage ]] # second\nmask = '[1 0 -1] / 2'\nbias = 128 # gray\n# flip = true\n";
const std::string worded_kernel = R"(
[kernel]
result = "b"
file = "k.cl"  # mine
buffers.a = { fill = "image" }  # in

[kernel.buffers.b]  # out
pitch = 64  # padded

[[kernel.launch]]
name = "k"
global = ["width", "height"]
args = [
  "a",  # from
  "b",  # to
  7,    # seed
]
# The end
)";
const std::string worded = worded_start + worded_blur + "\n" + worded_edge + worded_kernel;

std::string saved_after(const std::function<void(Project&)>& edit, const fs::path& path = worded_path) {
    Project project = parse_project(worded, worded_path);
    edit(project);
    std::string text = project_text(project, path);
    EXPECT_EQ(parse_project(text, path), project) << text;
    return text;
}

TEST(ProjectWording, OnlyWhatChangedIsWrittenAgain) {
    EXPECT_EQ(saved_after([](Project&) {}), worded);
    EXPECT_EQ(saved_after([](Project& project) { project.stages[0].passes = 5; }), replaced(worded, "0x3", "5"));
    EXPECT_EQ(saved_after([](Project& project) { project.stages[1].bias = 0; }), replaced(worded, "128", "0"));
    EXPECT_EQ(saved_after([](Project& project) { project.stages[0].flip = true; }),
              replaced(worded, ":1'\n", ":1'\n  flip = true\n"));
    EXPECT_EQ(saved_after([](Project& project) { project.stages[1].mask.weights[1] = 4; }),
              replaced(replaced(worded, "'[1 0 -1] / 2'", "\"[1 4 -1]\""), "gray\n", "gray\ndivisor = 2\n"));
    EXPECT_EQ(saved_after([](Project& project) { project.kernel->launches[0].args[2].parts = {"8"}; }),
              replaced(worded, "7,", "8,"));
    EXPECT_EQ(saved_after([](Project& project) { project.kernel->buffers[1].pitch = "80"; }),
              replaced(worded, "64", "80"));
    EXPECT_EQ(saved_after([](Project&) {}, "/no such/other/b.passlens"), replaced(worded, "\"k.cl", "\"../k.cl"));
}

TEST(ProjectWording, CommentsFollowTheirStage) {
    EXPECT_EQ(saved_after([](Project& project) {
                  std::swap(project.stages[0], project.stages[1]);
                  project.stages[1].passes = 5;
              }),
              worded_start + worded_edge + "\n" + replaced(worded_blur, "0x3", "5") + worded_kernel);
    EXPECT_EQ(saved_after([](Project& project) { project.stages.erase(project.stages.begin()); }),
              worded_start + worded_edge + worded_kernel);
    const std::string added =
        saved_after([](Project& project) { project.stages.insert(project.stages.begin() + 1, stage_from("7")); });
    EXPECT_THAT(added, testing::StartsWith(worded_start + worded_blur + "\n[[stage]]\nmask = \"7\""));
    EXPECT_THAT(added, testing::EndsWith(worded_edge + worded_kernel));
    EXPECT_EQ(saved_after([](Project& project) { project.kernel.reset(); }),
              worded_start + worded_blur + "\n" + worded_edge);
}

TEST(ProjectWording, NoEditLosesAValueOrAComment) {
    const std::function<void(Project&)> edits[] = {
        [](Project& project) { read_mask("gradient").apply_to(project.stages.back()); },
        [](Project& project) { read_mask("box:9").apply_to(project.stages[0]); },
        [](Project& project) { project.stages[0].preset.clear(); },
        [](Project& project) { project.stages[1].anchor = cv::Point(); },
        [](Project& project) { project.stages[1].divisor.reset(); },
        [](Project& project) { std::ranges::reverse(project.stages); },
        [](Project& project) { project.stages.push_back(stage_from("1 2; 3 4")); },
        [](Project& project) {
            project.raw = RawLayout{3, 4};
        },
        [](Project& project) { project.depth = Depth::f32; },
        [](Project& project) { project.kernel->launches[0].args.push_back({{"width"}}); },
        [](Project& project) {
            project.kernel->launches.push_back({"other", {"1"}});
        },
        [](Project& project) { project.kernel->buffers[1].pitch.clear(); },
        [](Project& project) { project.kernel->buffers[0].type = Scalar::f32; },
        [](Project& project) { std::swap(project.kernel->buffers[0], project.kernel->buffers[1]); },
        [](Project& project) { project.kernel->readback = TransferSpec{.host_pitch = "9"}; }};
    std::mt19937 random(1);
    for (int run = 0; run < 100; ++run) {
        const std::string text = saved_after([&](Project& project) {
            for (int step = 0; step <= run % 4; ++step) edits[random() % std::size(edits)](project);
        });
        for (size_t at = 0; (at = worded.find('#', at + 1)) != std::string::npos;)
            ASSERT_THAT(text, HasSubstr(worded.substr(at, worded.find('\n', at) - at)));
    }
}

TEST(ProjectWording, AKernelIsAddedToAProjectThatHadNone) {
    Project project = parse_project("format = 1 # one", worded_path);
    const Project whole = parse_project(worded, worded_path);
    std::tie(project.stages, project.kernel) = std::tie(whole.stages, whole.kernel);
    const std::string text = project_text(project, worded_path);
    EXPECT_THAT(text, testing::StartsWith("format = 1 # one\n\n[[stage]]"));
    EXPECT_EQ(parse_project(text, worded_path), project);
}

TEST(ProjectWording, BytesAndLineEndsSurviveASaveAndACrash) {
    const Scratch scratch;
    const auto as_on_windows = [](const std::string& text) { return "\xEF\xBB\xBF" + replaced(text, "\n", "\r\n"); };
    const std::string path = scratch.write("a.passlens", as_on_windows(worded));
    const std::string kernel = scratch.write("k.cl", "// \xBE\xED\xBB\xFD\r\nold\r\n");
    Document work = load_document(read_project(path));
    work.kernel_text += "new\n";
    work.project.stages[0].passes = 5;
    Draft(scratch / "home").store(work, path, worded);
    const auto draft = Draft::claim_abandoned(scratch / "home");
    const ForeignEdits none = foreign_edits(draft->restore(), path, draft->project_on_disk());
    EXPECT_FALSE(none.in_project || none.in_kernel);
    save_project(draft->restore(), path);
    EXPECT_EQ(read_file(path, "project", 9999), as_on_windows(replaced(worded, "0x3", "5")));
    EXPECT_EQ(read_file(kernel, "kernel", 9999), "// \xBE\xED\xBB\xFD\r\nold\r\nnew\r\n");
    const ForeignEdits both = foreign_edits(draft->restore(), path, draft->project_on_disk());
    EXPECT_TRUE(both.in_project && both.in_kernel) << "they have changed since the draft was made";
}

TEST(ProjectWording, AProjectInAnotherEncodingIsRefusedByName) {
    EXPECT_THAT(refusal([] { parse_project("format = 1\n# caf\xE9\n", "a.passlens"); }),
                HasSubstr("a.passlens, line 2: The text is not UTF-8"));
}

TEST(StandIns, GiveBackAnyBytes) {
    std::mt19937 random(1);
    const std::string pieces[] = {"a",    "é",   "\xF4\x8F\xBA\x80", "\xED\xA0\x80", "\xC0\x80", "\xE2\x80\xA9",
                                  "\xE2", "\xFF"};
    for (int run = 0; run < 500; ++run) {
        std::string bytes;
        while (random() % 8 != 0) bytes += pieces[random() % std::size(pieces)];
        const std::string text = with_stand_ins(bytes);
        ASSERT_EQ(nlohmann::json::parse(nlohmann::json(text).dump()), text) << "JSON takes only UTF-8";
        ASSERT_EQ(original_bytes(text), bytes);
    }
    EXPECT_EQ(with_stand_ins("é 卷积"), "é 卷积");
}

}  // namespace
}  // namespace passlens
