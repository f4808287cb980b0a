#include "base/text.hpp"
#include "commands/command_fixture.hpp"
#include "files/tiff_bytes.hpp"

namespace passlens {
namespace {

class CommandFiles : public CommandFixture {
protected:
    static std::string bytes_in(const std::string& path) { return read_file(path, "file", 1 << 28); }
    static std::string from_windows(const std::string& text) { return "\xEF\xBB\xBF" + replaced(text, "\n", "\r\n"); }
};

TEST_F(CommandFiles, AMovedFolderFromWindowsOpensUnderDecimalCommas) {
    make_folder(scratch / "locales");
    ASSERT_EQ(run_program({"localedef", "-i", "de_DE", "-f", "UTF-8", scratch / "locales/de_DE.UTF-8"}).status, 0);
    const Words german{"LOCPATH=" + scratch / "locales", "LC_ALL=de_DE.UTF-8"};
    ASSERT_EQ(run_program({german[0], german[1], "printf", "%.1f", "1"}).out, "1,0");

    scratch.write("old/ядро 核/scale it.h", from_windows("#define SCALED(x) \\\n ((x) * GAIN)\n"));
    scratch.write("old/ядро 核/my kernel.cl", from_windows(R"(#include "scale it.h"
        kernel void k(global uchar* a, global uchar* b, float bias) {
            b[get_global_id(0)] = convert_uchar_sat_rte(SCALED(a[get_global_id(0)]) + bias);
        })"));
    scratch.write("old/صورة 1.png", bytes_in(input));
    scratch.write("old/é.passlens", from_windows(R"(format = 1
        image = "صورة 1.png"
        [kernel]
        file = "ядро 核/my kernel.cl"
        options = "-DGAIN={1.5 / 3}f"
        result = "b"
        buffers = { a = { fill = "image" }, b = {} }
        launch = [{ name = "k", global = "width * height * 3", args = ["a", "b", "0.5 * 0.5"] }])"));
    fs::rename(scratch / "old", scratch / "new ü");
    Stage stage = stage_from("0.5");
    stage.bias = 0.25;
    const std::string project = scratch / "new ü/é.passlens";
    const std::string mask = scratch.write("new ü/μάσκα 1.txt", from_windows("0.5\n"));
    for (Words words :
         {Words{project, "--device=cpu"}, {project, "--schedule=serial"}, {input, "--mask", mask, "--bias=0.25"}}) {
        words.insert(words.begin(), {"run", "-o", output});
        const Ran ran = passlens(words, german);
        ASSERT_EQ(ran.status, 0) << ran.err;
        EXPECT_TRUE(same_pixels(read_image(output).pixels, oracle(image, stage))) << words.back();
    }
    const Ran window = passlens({project, "--screenshot", output}, german);
    EXPECT_EQ(window.status, 0) << window.err;
}

TEST_F(CommandFiles, AKernelsEndingMayBeInCapitals) {
    for (const auto& [name, text] :
         {std::pair{"K.CL", "kernel void k(global uchar* out) { out[0] = get_global_id(0); }"},
          {"K.CU", "__global__ void k(unsigned char* out) { out[0] = threadIdx.x; }"}})
        EXPECT_EQ(passlens({"check", scratch.write(name, text), "--image", input}).status, 1) << name;
}

TEST_F(CommandFiles, AFullDiskLeavesTheOldFile) {
    write_image(input, {noise(900, 900, CV_8UC3)});
    for (const char* name : {"out.png", "out.ppm", "out.tif"}) {
        const std::string old = scratch.write(name, "precious");
        const Words run{"run", input, "--mask=1", "--device=cpu", "-o", old};
        const auto before = scratch.names();
        const Ran full = passlens(run, {"--ignore-signal=XFSZ", "prlimit", "--fsize=2000000"});
        EXPECT_THAT(full.err, HasSubstr("Nothing was changed"));
        EXPECT_EQ(scratch.names(), before);
        EXPECT_EQ(bytes_in(old), "precious");
    }
}

TEST_F(CommandFiles, NoOutputReplacesAnInputUnasked) {
    const std::string mask = scratch.write("mask.html", "1 2 1");
    const std::string before = bytes_in(input);
    fs::create_symlink(input, scratch / "link.png");
    make_folder(scratch / "frames");
    fs::create_symlink(input, scratch / "frames/pass-001.png");
    for (const Words& words : {Words{"run", "-o", scratch / "link.png"},
                               {"run", "--sheet", input},
                               {"run", "--frames", scratch / "frames"},
                               {"check", "--report", input},
                               {"check", "--report", mask}}) {
        const Ran ran = passlens({words[0], input, "--mask", mask, words[1], words[2]});
        EXPECT_EQ(ran.status, 2);
        EXPECT_THAT(ran.err, HasSubstr(" input. Choose another"));
    }
    EXPECT_EQ(bytes_in(input), before);
    EXPECT_EQ(bytes_in(mask), "1 2 1");
    EXPECT_EQ(passlens({"run", input, "--mask=box", "-o", input, "--overwrite-input"}).status, 0);
    EXPECT_TRUE(same_pixels(read_image(input).pixels, oracle(image, stage_from("box"))));
}

TEST_F(CommandFiles, APageIsChosenByTheProjectOrAFlag) {
    const std::string file = scratch.write("a.tif", tiff_bytes({{1, 1, 1, 8, {"a"}}, {1, 1, 1, 8, {"b"}}}));
    const std::string project = scratch.write("a.passlens", "format = 1\nimage = 'a.tif'\npage = 2");
    const auto sample = [&](const std::string& source, const std::string& flag) {
        EXPECT_EQ(passlens({"run", source, "--mask=1", flag, "-o", output}).status, 0);
        return read_image(output).pixels.at<char>(0);
    };
    EXPECT_EQ(sample(file, "--page=2"), 'b');
    EXPECT_EQ(sample(project, "--json"), 'b');
    EXPECT_EQ(sample(project, "--page=1"), 'a');
    EXPECT_EQ(sample(project, "--image=" + file), 'a') << "the project's page is of its own image";
    EXPECT_THAT(passlens({"run", file, "--mask=1", "-o", output}).err, HasSubstr("first of 2 pages"));
    EXPECT_EQ(passlens({"run", file, "--mask=1", "--page=2", "-o", scratch / "all/"}).status, 0);
    EXPECT_EQ(read_image(scratch / "all/a.tif").pixels.at<char>(0), 'b');
}

TEST_F(CommandFiles, NanAndInfinityAreNamedAndWorkGoesOn) {
    const std::string file = scratch / "a.tif";
    write_image(file, {(cv::Mat_<float>(1, 6) << NAN, 1, 1, 1, 0, INFINITY)});
    const Ran ran = passlens({"run", file, "--mask=[1 1 1]/3", "-o", output});
    EXPECT_EQ(ran.status, 0);
    EXPECT_THAT(ran.err, testing::AllOf(HasSubstr("2 samples of NaN or infinity"), HasSubstr("NaN was saved as 0")));
    EXPECT_TRUE(same_pixels(read_image(output).pixels, (cv::Mat_<ushort>(1, 6) << 0, 0, 65535, 43690, 65535, 65535)));
    EXPECT_EQ(passlens({"diff", file, "--mask=[1 1 1]/3"}).status, 0);
}

TEST_F(CommandFiles, ADamagedCacheMendsItselfThoughTheDriversIsDamagedToo) {
    for (int start = 0; start < 3; ++start) {
        const Ran ran = passlens({"run", input, "--mask=box", "--device=cpu", "--strategy=direct", "-o", output},
                                 {"XDG_CACHE_HOME=" + scratch / "cache"});
        ASSERT_EQ(ran.status, 0) << ran.err;
        EXPECT_TRUE(same_pixels(read_image(output).pixels, oracle(image, stage_from("box"))));
        for (const auto& file : fs::recursive_directory_iterator(scratch / "cache"))
            if (start == 0 && file.is_regular_file()) fs::resize_file(file, file.file_size() / 2);
    }
}

TEST_F(CommandFiles, AnExportThatWasCutShortCanBeRepeated) {
    const Words words{"export", "--mask=box", "--to=opencv", "-o", scratch / "code"};
    ASSERT_EQ(passlens(words).status, 0);
    for (const char* name : {"code/.passlens-export", "code/stages.hpp"}) ASSERT_TRUE(fs::remove(scratch / name));
    EXPECT_EQ(passlens(words).status, 0);
    EXPECT_TRUE(fs::exists(scratch / "code/stages.hpp"));
}

TEST_F(CommandFiles, TextFromFilesIsNeitherMarkupNorCode) {
    const std::string kernel = scratch.write("<evil>\".cl", R"(// </pre><evil>
        kernel void k(global uchar* out) {
        #line 1 "<evil>"
            out[0] = get_global_id(0); /* <evil> */ printf("<evil>"); })");
    EXPECT_EQ(passlens({"check", kernel, "--image", input, "--report", scratch / "a.html"}).status, 1);
    EXPECT_THAT(bytes_in(scratch / "a.html"), testing::AllOf(HasSubstr("&lt;evil&gt;"), Not(HasSubstr("<evil"))));

    const std::string project = scratch.write(
        "evil.passlens", "format = 1\nimage = 'evil'\n[[stage]]\nmask = \"evil\\n1 2 # evil\"\npreset = '*/ evil'");
    for (const std::string target : {"opencl", "cuda", "openacc", "opencv", "numpy"}) {
        ASSERT_EQ(passlens({"export", project, "--to", target, "-o", scratch / target}).status, 0);
        for (const fs::path& file : fs::directory_iterator(scratch / target))
            EXPECT_THAT(bytes_in(file), Not(HasSubstr("evil"))) << file;
    }
}

}  // namespace
}  // namespace passlens
