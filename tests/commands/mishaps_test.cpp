#include <csignal>

#include "commands/command_fixture.hpp"
#include "files/tiff_bytes.hpp"
#include "support/clips.hpp"
#include "system/pending_file.hpp"

namespace passlens {
namespace {

using testing::UnorderedElementsAre;

class Mishaps : public CommandFixture {
protected:
    static int status_with(const std::string& redirection, const Words& arguments) {
        return passlens(arguments, {"bash", "-c", "\"$@\" " + redirection, "bash"}).status;
    }
};

TEST_F(Mishaps, WorkGoesOnWithoutStandardError) {
    for (const char* redirection : {"2>&-", "2>/dev/full", "<&- >&- 2>&-"}) {
        const std::string lossy = scratch / "out.jpg";
        fs::remove(lossy);
        EXPECT_EQ(status_with(redirection, {"run", input, "--mask=1", "-o", lossy}), 0) << redirection;
        EXPECT_EQ(read_image(lossy).pixels.size(), image.size());
        EXPECT_EQ(status_with(redirection, {"run", scratch / "none.png", "--mask=1", "-o", lossy}), 2) << redirection;
    }
}

TEST_F(Mishaps, AnAnswerThatIsLostIsNoSuccess) {
    for (const char* redirection : {">&-", ">/dev/full"}) {
        for (const Words& words : {Words{"--version"},
                                   {"--help"},
                                   {"devices"},
                                   {"mask", "box"},
                                   {"mask", "box:99", "--json"},
                                   {"present", "--notes"},
                                   {"diff", input, "--mask=1"}})
            EXPECT_EQ(status_with(redirection, words), 3) << words.back() << redirection;
        EXPECT_EQ(status_with(redirection, {"mask", "?", "--json"}), 2);
        EXPECT_EQ(
            run_program({"bash", "-c", fmt::format(PASSLENS_PROGRAMS "/passlens-bench --help {}", redirection)}).status,
            3);
    }
}

TEST_F(Mishaps, ASignalLeavesNoHiddenFile) {
    const std::string source = make_clip(scratch / "in.mkv", "-f lavfi -i color=s=32x32:r=1000:d=20 -c:v mpeg4");
    const auto before = scratch.names();
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        const std::string script = fmt::format(
            "env --default-signal \"$@\" & until compgen -G '{}' >/dev/null || ! kill -0 $!; do sleep 0.01; done; kill "
            "-{} $!; wait $!",
            scratch / ".passlens-*", signal);
        EXPECT_EQ(
            passlens({"run", source, "--mask=box", "-o", scratch / "out.mkv"}, {"bash", "-c", script, "bash"}).status,
            128 + signal);
        EXPECT_EQ(scratch.names(), before);
    }
}

TEST_F(Mishaps, ALinkToAFileThatIsNotThereYetStaysALink) {
    fs::create_symlink("later.txt", scratch / "link.txt");
    PendingFile file(scratch / "link.txt");
    file.write("text");
    file.commit(true);
    EXPECT_EQ(read_file(scratch / "later.txt", "file", 9), "text");
}

TEST_F(Mishaps, AReusedFolderHoldsOnlyTheNewPassesAndOtherPeoplesFiles) {
    const std::string folder = scratch / "frames";
    ASSERT_EQ(passlens({"run", input, "--mask=box", "--passes=4", "--depth=f32", "--frames", folder}).status, 0);
    for (const char* name : {"frames/notes.txt", "frames/pass-003 copy.tif"}) scratch.write(name, "mine");
    ASSERT_EQ(passlens({"run", input, "--mask=box", "--frames", folder}).status, 0);
    std::vector<std::string> names;
    for (const auto& entry : fs::directory_iterator(folder)) names.push_back(entry.path().filename());
    EXPECT_THAT(names, UnorderedElementsAre("pass-000.png", "pass-001.png", "notes.txt", "pass-003 copy.tif"));
    EXPECT_EQ(passlens({"run", folder + "/pass-001.png", "--mask=box", "--passes=0", "--frames", folder}).status, 2);
    EXPECT_TRUE(fs::exists(folder + "/pass-001.png"));
}

TEST_F(Mishaps, AnInputsOtherPartsAreNeverOverwritten) {
    const std::string moving = "-f lavfi -i testsrc=s=16x16:r=5:d=0.6 ";
    for (const auto& [path, parts] :
         {std::pair{scratch.write("pages.tif", tiff_bytes({{1, 1, 1, 8, {"a"}}, {1, 1, 1, 8, {"b"}}})), "1 other page"},
          {scratch.write("extra.tif", tiff_bytes({{1, 1, 2, 8, {"ab"}, {{TiffPageBytes::extra_samples, {0}}}}})),
           "1 extra channel"},
          {scratch.write("layers.tif", tiff_bytes({{1, 1, 1, 8, {"a"}, {{37724, {1, 2}}}}})), "layers"},
          {make_clip(scratch / "a.webp", moving), "2 other pages"},
          {make_clip(scratch / "a.png", moving + "-f apng"), "other frames"}}) {
        const std::string before = read_file(path, "file", 1 << 20);
        for (const auto& [flag, target] : {std::pair{"-o", path}, {"--sheet", path}, {"-o", scratch / ""}}) {
            const Ran ran = passlens({"run", path, "--mask=box", "--overwrite-input", flag, target});
            EXPECT_EQ(ran.status, 2);
            EXPECT_THAT(ran.err, HasSubstr(fmt::format("would delete its {}.", parts)));
        }
        EXPECT_EQ(read_file(path, "file", 1 << 20), before);
    }
    const std::string gif = make_clip(scratch / "a.gif", moving);
    EXPECT_THAT(passlens({"run", gif, "--mask=box", "--overwrite-input", "--animation", gif}).err,
                HasSubstr("2 other pages"));
}

}  // namespace
}  // namespace passlens
