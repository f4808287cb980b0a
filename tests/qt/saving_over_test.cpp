#include "files/tiff_bytes.hpp"
#include "qt/window_fixture.hpp"
#include "support/clips.hpp"
#include "support/oracle.hpp"

namespace passlens {
namespace {

using WindowOutputs = Window;

TEST_F(WindowOutputs, APortraitClipIsShownUprightAndSavedWithItsTimesAndSound) {
    make_clip(scratch / "flat.mov",
              "-f lavfi -i testsrc=s=48x32:r=10:d=0.4 -f lavfi -i sine=d=1 "
              "-vf setpts=N*N -vsync passthrough -c:v png -c:a pcm_s16le");
    const std::string clip =
        make_clip(scratch / "clip.mov", "-i " + scratch / "flat.mov" + " -c copy -metadata:s:v rotate=90");
    window.video().toggle_playing();
    window.files().open(clip);
    settle();
    EXPECT_TRUE(same_pixels(window.session().results().input, ffmpeg_frame(clip)));
    EXPECT_EQ(window.session().results().input.size(), cv::Size(32, 48));
    const std::string saved = scratch / "saved.mkv";
    reply_to([this] { trigger("Save filtered video…"); }, saved);
    EXPECT_TRUE(same_pixels(ffmpeg_frame(saved), oracle(ffmpeg_frame(clip), window.session().project().stages.at(0))));
    EXPECT_THAT(frame_times(saved), testing::ElementsAre(0, 0.1, 0.4, 0.9));
    EXPECT_EQ(probe(saved, "stream=codec_name", "a"), "pcm_s16le");
}

TEST_F(WindowOutputs, TheResultDoesNotReplaceOtherPages) {
    const std::string pages = tiff_bytes({{1, 1, 1, 8, {"a"}}, {1, 1, 1, 8, {"b"}}});
    const std::string path = scratch.write("pages.tif", pages);
    std::string problem;
    const QObject watching;
    QObject::connect(&window.session(), &Session::problem, &watching,
                     [&](const QString& text) { problem = text.toStdString(); });
    window.files().open(path);
    settle();
    window.files().save_result(path);
    settle();
    EXPECT_THAT(problem, HasSubstr("1 other page"));
    EXPECT_EQ(read_file(path, "file", 1 << 20), pages);
}

}  // namespace
}  // namespace passlens
