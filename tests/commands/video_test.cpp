#include "video/video.hpp"

#include <sys/stat.h>

#include "base/text.hpp"
#include "commands/command_fixture.hpp"
#include "images/byte_order.hpp"
#include "support/clips.hpp"

namespace passlens {
namespace {

using testing::DoubleNear;
using testing::Pointwise;

class Videos : public CommandFixture {
protected:
    std::string clip(const std::string& name, const std::string& arguments) const {
        return make_clip(scratch / name, arguments);
    }

    /// Through the identity mask.
    Ran copy(const std::string& from, const std::string& name, int status = 0) const {
        Ran ran = passlens({"run", from, "--mask=1", "--device=cpu", "--overwrite-input", "-o", scratch / name});
        EXPECT_EQ(ran.status, status) << name << ": " << ran.err;
        return ran;
    }

    static std::string bytes_in(const std::string& path) { return read_file(path, "file", 1 << 28); }
    static cv::Mat first_frame(const std::string& path) { return open_video(path)->next(); }

    /// When the sound is first loud, after the first frame is shown.
    static double beep_time(const std::string& path, int track) {
        const std::string samples =
            shell(fmt::format("ffmpeg -v error -copyts -i '{}' -map 0:a:{} -af "
                              "aresample=8000:async=1:min_hard_comp=0.001:first_pts=0 -ac 1 -f u8 -",
                              path, track));
        const auto loud =
            std::ranges::find_if(samples, [](char sample) { return std::abs(static_cast<uint8_t>(sample) - 128) > 6; });
        return static_cast<double>(loud - samples.begin()) / 8000 - frame_times(path).at(0);
    }

    const std::string pattern = "-f lavfi -i testsrc=s=48x32:r=10:d=0.5 ";
};

TEST_F(Videos, EveryTurnAndMirrorIsShownAsTheMatrixSays) {
    const std::string plain = clip("plain.mov", pattern + "-c:v png");
    const std::string bytes = bytes_in(plain);
    for (const auto& [a, b, c, d, turn] : {std::tuple{0, 1, -1, 0, "transpose=clock"},
                                           {0, -1, 1, 0, "transpose=cclock"},
                                           {-1, 0, 0, -1, "hflip,vflip"},
                                           {-1, 0, 0, 1, "hflip"},
                                           {1, 0, 0, -1, "vflip"},
                                           {0, 1, 1, 0, "transpose=cclock_flip"},
                                           {0, -1, -1, 0, "transpose=clock_flip"}}) {
        std::string matrix;
        for (const int entry : {a, b, 0, c, d}) matrix += number_bytes(entry * 65'536, 4, ByteOrder::big);
        const std::string turned =
            scratch.write("turned.mov", std::string(bytes).replace(bytes.rfind("tkhd") + 44, 20, matrix));
        EXPECT_TRUE(same_pixels(first_frame(turned), ffmpeg_frame(plain, "rgb24", turn))) << turn;
    }
    copy(scratch / "turned.mov", "out.mkv");
    EXPECT_TRUE(same_pixels(ffmpeg_frame(scratch / "out.mkv"), ffmpeg_frame(scratch / "turned.mov")));
}

TEST_F(Videos, ColoursFollowTheMatrixAndRangeBothWays) {
    const cv::Mat red(32, 48, CV_8UC3, {200, 40, 40});
    for (const auto& [matrix, tag] : {std::pair{"bt709", "bt709"}, {"bt601", "smpte170m"}, {"bt2020", "bt2020nc"}})
        for (const char* range : {"tv", "pc"}) {
            SCOPED_TRACE(fmt::format("{} {}", tag, range));
            const std::string source = clip(
                "red.mkv",
                fmt::format("-f lavfi -i color=0xC82828:s=48x32:d=0.1,format=rgb24 -vf "
                            "scale=out_color_matrix={}:out_range={},format=yuv420p "
                            "-colorspace {} -color_range {} -color_primaries bt2020 -color_trc smpte2084 -c:v ffv1",
                            matrix, range, tag, range));
            EXPECT_TRUE(same_pixels(first_frame(source), red, 2));
            copy(source, "out.mp4");
            EXPECT_TRUE(same_pixels(ffmpeg_frame(scratch / "out.mp4"), red, 4));
            EXPECT_EQ(probe(scratch / "out.mp4", "stream=color_range,color_space,color_transfer,color_primaries"),
                      fmt::format("{},{},smpte2084,bt2020", range, tag));
        }
    for (const char* name : {"out.avi", "out.mkv"}) {
        copy(scratch / "red.mkv", name);
        EXPECT_TRUE(same_pixels(ffmpeg_frame(scratch / name), red, 4)) << name;
    }
}

TEST_F(Videos, EachFrameKeepsItsTime) {
    const std::string source = clip(
        "uneven.mkv", pattern + "-vf settb=1/1000,setpts=N*N*70 -vsync passthrough -enc_time_base 1/1000 -c:v ffv1");
    for (const char* name : {"out.mkv", "out.mp4", "out.mov", "out.avi", "out.gif"}) {
        copy(source, name);
        EXPECT_THAT(frame_times(scratch / name), Pointwise(DoubleNear(0.001), {0.0, 0.07, 0.28, 0.63, 1.12})) << name;
    }
    copy(clip("even.mp4", pattern), "even.avi");
    EXPECT_EQ(probe(scratch / "even.avi", "stream=r_frame_rate,nb_frames"), "10/1,5");
}

TEST_F(Videos, DepthChannelsAndOddSizesSurvive) {
    for (const auto& [format, type] : {std::pair{"gray", CV_8UC1},
                                       {"gray16le", CV_16UC1},
                                       {"ya8", CV_8UC2},
                                       {"rgba", CV_8UC4},
                                       {"rgb48le", CV_16UC3},
                                       {"rgba64le", CV_16UC4}}) {
        const cv::Mat frame = noise(33, 17, type);
        const std::string raw = scratch.write("frame.raw", {frame.ptr<char>(), frame.total() * frame.elemSize()});
        const std::string source =
            clip("deep.mov", fmt::format("-f rawvideo -pix_fmt {} -s 33x17 -i {} -c:v png", format, raw));
        EXPECT_TRUE(same_pixels(first_frame(source), frame)) << format;
        copy(source, "out.mkv");
        EXPECT_TRUE(same_pixels(ffmpeg_frame(scratch / "out.mkv", format, "null", type), frame)) << format;
    }
    EXPECT_THAT(copy(scratch / "deep.mov", "out.mp4").err,
                testing::AllOf(HasSubstr("10 bits a sample, not 16"), HasSubstr("no alpha")));
    EXPECT_EQ(probe(scratch / "out.mp4", "stream=width,height,pix_fmt"), "33,17,yuv444p10le");
    copy(scratch / "deep.mov", "out.avi");
    EXPECT_EQ(probe(scratch / "out.avi", "stream=width,height"), "33,17");
    copy(clip("ten.mp4", pattern + "-pix_fmt yuv420p10le -vf setsar=4/3"), "out.mp4");
    EXPECT_EQ(probe(scratch / "out.mp4", "stream=sample_aspect_ratio,pix_fmt"), "4:3,yuv420p10le");
}

TEST_F(Videos, EverySoundStaysInStep) {
    const std::string beep = "-f lavfi -i 'aevalsrc=sin(2000*t)*gte(t\\,0.2):d=0.5' ";
    const std::string source = clip(
        "sound.mkv", pattern + beep + "-itsoffset 0.15 " + beep +
                         "-map 0 -map 1 -map 2 -c:v ffv1 -c:a:0 ac3 -c:a:1 pcm_s16le -metadata:s:a:1 language=fin");
    for (const char* name : {"out.mkv", "out.mp4", "out.mov", "out.avi"}) {
        copy(source, name);
        for (const int track : {0, 1})
            EXPECT_NEAR(beep_time(scratch / name, track), beep_time(source, track), 0.012) << name << track;
    }
    EXPECT_EQ(probe(scratch / "out.mp4", "stream=codec_name:stream_tags=language", "a:1"), "aac,fin");
    const auto sound_of = [](const std::string& path) {
        return shell("ffmpeg -v error -i " + path + " -map 0:a:0 -c copy -f md5 -");
    };
    const std::string before = sound_of(source);
    copy(source, "sound.mkv");
    EXPECT_EQ(sound_of(source), before);
    EXPECT_THAT(copy(source, "out.gif").err, HasSubstr("the sound of stream 1"));
}

TEST_F(Videos, OtherStreamsAreKeptOrNamed) {
    const std::string words = scratch.write("a.srt", "1\n00:00:00,100 --> 00:00:00,300\nHello\n");
    const std::string source = clip("words.mkv", pattern + "-i " + words + " -c:s srt");
    copy(source, "out.mkv");
    EXPECT_THAT(shell("ffmpeg -v error -i " + scratch / "out.mkv" + " -f srt -"),
                HasSubstr("00:00:00,100 --> 00:00:00,300\nHello"));
    EXPECT_THAT(copy(source, "out.avi").err, HasSubstr("Left out the subtitles"));
    const std::string two = clip("two.mkv", pattern + "-map 0 -map 0");
    const std::string before = bytes_in(two);
    EXPECT_THAT(copy(two, "two.mkv", 2).err, HasSubstr("would delete the video of stream"));
    EXPECT_THAT(passlens({"run", two, "--mask=1", "--overwrite-input", "--animation", two}).err,
                HasSubstr("would delete"));
    EXPECT_EQ(bytes_in(two), before);
}

TEST_F(Videos, ACutOrDamagedOneIsRefused) {
    const std::string noisy = "-f lavfi -i testsrc=s=96x64:r=25:d=1,noise=alls=60:allf=t -f lavfi -i sine=d=1 ";
    const auto read_all = [](const std::string& path) {
        return refusal([&] {
            for (const auto video = open_video(path); !video->next().empty();) continue;
        });
    };
    for (const auto& [name, flags] : {std::pair{"a.mp4", "-movflags faststart"},
                                      {"b.mp4", ""},
                                      {"a.mkv", "-c:v ffv1 -level 3"},
                                      {"b.mkv", "-live 1"},
                                      {"a.avi", ""},
                                      {"a.ts", ""},
                                      {"a.mpg", ""},
                                      {"a.ogv", ""}}) {
        const std::string whole = bytes_in(clip(name, noisy + flags));
        EXPECT_EQ(read_all(scratch / name), "accepted");
        EXPECT_THAT(read_all(scratch.write(name, whole.substr(0, whole.size() * 2 / 3 | 1))), HasSubstr("cut short"))
            << name;
        std::string damaged = whole;
        damaged.replace(whole.size() / 2, whole.size() / 8, whole.size() / 8, 'x');
        EXPECT_THAT(read_all(scratch.write(name, damaged)), HasSubstr("damaged")) << name;
    }
    copy(scratch / "a.mkv", "out.mkv", 2);
    EXPECT_FALSE(fs::exists(scratch / "out.mkv"));
}

TEST_F(Videos, ThePassesOfTheFirstFrameAreSavedToo) {
    const std::string source = clip("in.mkv", pattern + "-c:v ffv1");
    const Ran ran = passlens({"run", source, "--mask=box", "--passes=2", "-o", scratch / "out.mkv", "--sheet", output,
                              "--frames", scratch / "frames", "--animation", scratch / "passes.gif"});
    ASSERT_EQ(ran.status, 0) << ran.err;
    EXPECT_TRUE(same_pixels(read_image(scratch / "frames/pass-002.png").pixels, ffmpeg_frame(scratch / "out.mkv")));
    EXPECT_EQ(read_image(scratch / "passes.gif").pages, 3);
    EXPECT_TRUE(fs::exists(output));
}

TEST_F(Videos, ANameIsOnlyAFile) {
    const std::string source = clip("in.mkv", pattern);
    fs::copy(source, scratch / "concat:a%d|b.mkv");
    EXPECT_EQ(passlens({"run", "concat:a%d|b.mkv", "--mask=1", "-o", "pipe:1.mkv"}, {"--chdir", scratch / ""}).out, "");
    EXPECT_EQ(frame_times(scratch / "pipe:1.mkv").size(), 5);
    copy(scratch.write("list.mp4", "ffconcat version 1.0\nfile in.mkv\n"), "out.mkv", 2);
}

TEST_F(Videos, AFullDiskLeavesTheOldOne) {
    const std::string source =
        clip("in.mkv", "-f lavfi -i testsrc=s=320x240:r=25:d=3,noise=alls=99:allf=t -frames 50 -c:v ffvhuff");
    for (const char* name : {"old.mkv", "old.avi", "old.mp4", "old.gif"}) {
        const std::string old = scratch.write(name, "precious");
        const auto before = scratch.names();
        const Ran full =
            passlens({"run", source, "--mask=1", "--device=cpu", "-o", old}, {"prlimit", "--fsize=1500000"});
        EXPECT_EQ(full.status, 2) << name;
        EXPECT_THAT(full.err, HasSubstr("Nothing was changed"));
        EXPECT_EQ(scratch.names(), before);
        EXPECT_TRUE(bytes_in(old) == "precious");
    }
}

TEST_F(Videos, AReplacedOneKeepsItsModeAndLinks) {
    const std::string old = scratch.write("old.mkv", "old");
    ::chmod(old.c_str(), 0640);
    fs::create_symlink("old.mkv", scratch / "link.mkv");
    copy(clip("in.mkv", pattern), "link.mkv");
    EXPECT_TRUE(fs::is_symlink(scratch / "link.mkv"));
    EXPECT_EQ(fs::status(old).permissions(), fs::perms(0640));
    EXPECT_EQ(frame_times(old).size(), 5);
}

}  // namespace
}  // namespace passlens
