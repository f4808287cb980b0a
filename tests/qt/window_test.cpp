#include <QtWidgets>

#include "compare/envelope.hpp"
#include "filter/samples.hpp"
#include "images/image_reader.hpp"
#include "projects/project_file.hpp"
#include "qt/window_fixture.hpp"
#include "support/oracle.hpp"
#include "support/program.hpp"
#include "widgets/qt_image.hpp"

namespace passlens {
namespace {

cv::Mat marked(const cv::Mat& one, const cv::Mat& other) {
    return any_channel(one.reshape(1) != other.reshape(1), 3);
}

/// PASSLENS_TEST_IMAGE=photo.png runs this on the middle of a photograph.
TEST_F(Window, EditsReachEveryPaneAndTheWrongStrategyDiffers) {
    const char* photograph = std::getenv("PASSLENS_TEST_IMAGE");
    const cv::Mat whole = photograph ? read_image(photograph).pixels : sample_image("chart", {300, 220});
    const cv::Mat image = whole({(whole.cols - 300) / 2, (whole.rows - 220) / 2, 300, 220}).clone();
    const cv::Mat black = cv::Mat::zeros(image.size(), CV_8UC3);
    open_image(image);
    type_weight(2, 0, "13");
    EXPECT_THAT(text_of("verdict"), Not(HasSubstr("Equal"))) << "the old verdict goes with the first keystroke";
    type_into("passes", "3");
    settle();
    const cv::Mat wanted = oracle(image, stage_from("[1 2 13; 2 4 2; 1 2 1]/28", 3));
    EXPECT_TRUE(same_pixels(on_screen(0), wanted));
    EXPECT_TRUE(same_pixels(on_screen(1), wanted));
    EXPECT_TRUE(window.canvas().panes()[2].shows_no_difference());
    EXPECT_THAT(text_of("verdict"), HasSubstr("Equal"));
    EXPECT_THAT(text_of("time"), HasSubstr("ms a pass"));

    choose("strategy", "wrong on purpose");
    settle();
    EXPECT_THAT(text_of("verdict"), testing::AllOf(HasSubstr("Differs"), HasSubstr("first in pass 2")));
    EXPECT_TRUE(same_pixels(on_screen(0), wanted));
    EXPECT_GT(cv::countNonZero(marked(on_screen(1), wanted)), 100);
    EXPECT_TRUE(same_pixels(marked(on_screen(2), black), marked(on_screen(1), wanted)));
    type_into("passes", "1");
    settle();
    EXPECT_THAT(text_of("verdict"), HasSubstr("Equal"));
}

TEST_F(Window, ShowsEveryLayoutAndDepthAsItIs) {
    const bool shared = std::getenv("OPENCL_LAYERS") != nullptr;
    type_into("passes", "0");
    for (const Depth depth : {Depth::u8, Depth::u16, Depth::f32})
        for (int channels = 1; channels <= 4; ++channels) {
            cv::Mat bytes = noise(31 + channels, 17, CV_8UC(channels));
            if (channels % 2 == 0)
                cv::insertChannel(cv::Mat(bytes.size(), CV_8U, cv::Scalar(255)), bytes, channels - 1);
            open_image(converted(bytes, Channels::keep, depth));
            EXPECT_EQ(text_of("display path"), shared ? "CL-GL shared" : "Copied to screen");
            EXPECT_EQ(window.canvas().panes()[1].picture.texture != nullptr, shared);
            EXPECT_TRUE(same_pixels(on_screen(1), converted(bytes, Channels::rgb, Depth::u8)))
                << name_of(depth) << channels;
            EXPECT_TRUE(window.canvas().panes()[2].shows_no_difference());
        }
}

/// The loader reads its layers once, so the shared path needs a process of its own.
TEST(SharedDisplay, GivesTheSamePixels) {
    const Ran ran = run_program({"OPENCL_LAYERS=" GL_SHARING_LAYER, fs::read_symlink("/proc/self/exe"),
                                 "--gtest_filter=Window.ShowsEveryLayout*:Window.EditsReach*"});
    EXPECT_EQ(ran.status, 0) << ran.out << ran.err;
    EXPECT_THAT(ran.out, HasSubstr("PASSED  ] 2 tests"));
}

TEST_F(Window, TheFilmstripClicksScrubsAndPlays) {
    const cv::Mat image = noise(40, 30, CV_8UC3);
    open_image(image);
    auto* strip = find<QListView>("filmstrip");
    ASSERT_EQ(strip->model()->rowCount(), 5);
    QTest::mouseClick(strip->viewport(), Qt::LeftButton, {}, strip->visualRect(strip->model()->index(2, 0)).center());
    settle();
    EXPECT_TRUE(same_pixels(on_screen(1), oracle(image, stage_from("binomial", 2))));
    QTest::keyClick(find<QSlider>("frame"), Qt::Key_Left);
    settle();
    EXPECT_TRUE(same_pixels(on_screen(0), oracle(image, stage_from("binomial", 1))));
    std::vector<int> frames;
    QObject::connect(&window.session(), &Session::frame_changed, [&] { frames.push_back(window.session().frame()); });
    click("play");
    ASSERT_TRUE(QTest::qWaitFor([&] { return window.session().frame() == 4; }, 60'000));
    EXPECT_THAT(frames, testing::ElementsAre(2, 3, 4));
}

TEST_F(Window, EveryControlEditsTheStage) {
    choose("preset", "Box");
    type_into("size", "15");
    EXPECT_EQ(window.session().stage()->mask, stage_from("box:15").mask);
    choose("preset", "Sharpen");
    type_into("mask width", "11");
    type_into("divisor", "0,5");
    type_into("bias", "-3");
    type_into("anchor y", "0");
    choose("border", "wrap");
    choose("alpha", "filter");
    click("flip");
    QTest::keyClick(find<QSlider>("pass slider"), Qt::Key_Right);
    Stage wanted{
        stage_from("sharpen").mask.resized(11, 3), cv::Point(5, 0), 0.5, -3, true, Border::wrap, Alpha::filter, 5};
    wanted.preset = stage_from("sharpen").preset;
    EXPECT_EQ(*window.session().stage(), wanted);
    trigger("Undo");
    EXPECT_EQ(find<QSpinBox>("passes")->value(), 4);
    trigger("Redo");
    EXPECT_EQ(*window.session().stage(), wanted);
}

TEST_F(Window, BadInputIsNamedAndLosesNothing) {
    const Document before = window.session().document();
    drop(scratch.write("<b>cut.png", "\x89PNG\r\n\x1a\n"));
    EXPECT_THAT(text_of("message"), HasSubstr("<b>cut.png"));
    type_into("divisor", "0");
    QTest::keyClick(find<QWidget>("divisor"), Qt::Key_Return);
    EXPECT_THAT(text_of("message"), HasSubstr("zero"));
    QApplication::clipboard()->setText("1 2 1\n2 4");
    trigger("Paste image or mask");
    EXPECT_THAT(text_of("message"), HasSubstr("row 2"));
    EXPECT_EQ(window.session().document(), before);
    type_into("divisor", "2");
    EXPECT_EQ(text_of("message"), "");
}

TEST_F(Window, APastedImageIsSavedWithItsProjectAndResult) {
    const cv::Mat image = noise(30, 20, CV_8UC3);
    QApplication::clipboard()->setImage(to_qimage(image));
    trigger("Paste image or mask");
    choose("preset", "Emboss");
    settle();
    EXPECT_TRUE(window.isWindowModified());
    trigger("Input");
    window.files().save_as(scratch / "a.passlens");
    window.files().save_result(scratch / "result.png");
    settle();
    EXPECT_FALSE(window.isWindowModified());
    const cv::Mat wanted = oracle(image, stage_from("emboss"));
    EXPECT_TRUE(same_pixels(read_image(scratch / "result.png").pixels, wanted));

    drop(scratch.write("other.passlens", "format = 1"));
    EXPECT_EQ(window.session().last_frame(), 0);
    drop(scratch / "a.passlens");
    EXPECT_TRUE(same_pixels(on_screen(1), wanted));
}

TEST_F(Window, ClosingAsksAboutUnsavedWork) {
    type_into("bias", "5");
    answer(QMessageBox::Cancel);
    EXPECT_FALSE(window.close());
    trigger("Undo");
    EXPECT_TRUE(window.close());
}

}  // namespace
}  // namespace passlens
