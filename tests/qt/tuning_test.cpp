#include "documents/outputs.hpp"
#include "images/image_reader.hpp"
#include "qt/window_fixture.hpp"
#include "support/oracle.hpp"
#include "system/text_file.hpp"
#include "tune/mask_grid.hpp"
#include "widgets/preferences.hpp"
#include "widgets/qt_text.hpp"

namespace passlens {
namespace {

class Tuning : public Window {
protected:
    void SetUp() override {
        Window::SetUp();
        open_image(image);
        type_into("passes", "1");
    }

    void paste(const QString& text) {
        QApplication::clipboard()->setText(text);
        trigger("Paste image or mask");
    }

    testing::AssertionResult shows(const std::vector<std::string>& masks) {
        settle();
        cv::Mat wanted = image;
        for (const std::string& mask : masks) wanted = oracle(wanted, stage_from(mask));
        return same_pixels(window.session().results().pixels, wanted);
    }

    bool comes_to_say(const QString& label, const std::string& text) {
        return QTest::qWaitFor([&] { return text_of(label).find(text) != std::string::npos; }, 60'000);
    }

    cv::Mat image = noise(64, 48, CV_8UC3);
};

TEST_F(Window, SharpeningDoesNotInheritTheStartingBlursPasses) {
    choose("preset", "Unsharp mask");
    EXPECT_EQ(window.session().stage()->passes, 1);
    type_into("passes", "3");
    choose("preset", "Sharpen");
    EXPECT_EQ(window.session().stage()->passes, 3);
}

TEST_F(Tuning, APastedMaskIsExplainedCopiedAndUndone) {
    paste("k = np.array([[1, 0, 2], [0, 4, 1]]) / 8");
    EXPECT_THAT(text_of("message"), HasSubstr("8"));
    EXPECT_TRUE(shows({"[1 0 2; 0 4 1]/8"}));
    trigger("Transpose");
    trigger("latex");
    EXPECT_EQ(stage_from(QApplication::clipboard()->text().toStdString()).mask, stage_from("1 0; 0 4; 2 1").mask);
    trigger("Undo");
    trigger("Undo");
    EXPECT_TRUE(shows({"binomial"}));
    trigger("Redo");
    paste("1 2; 3");
    EXPECT_THAT(text_of("message"), HasSubstr("row 2"));
    EXPECT_TRUE(shows({"[1 0 2; 0 4 1]/8"}));
}

TEST_F(Tuning, StagesAreDuplicatedMovedAndBypassed) {
    click("duplicate stage");
    choose("preset", "Sharpen");
    EXPECT_TRUE(shows({"binomial", "sharpen"}));
    click("move stage up");
    EXPECT_TRUE(shows({"sharpen", "binomial"}));
    find<QListWidget>("stages")->item(1)->setCheckState(Qt::Unchecked);
    EXPECT_TRUE(shows({"sharpen"}));
    trigger("Undo");
    const FrameList frames = frames_of(window.session());
    EXPECT_EQ(frames.last, 2);
    EXPECT_TRUE(same_pixels(frames.frame(1).pixels, oracle(image, stage_from("sharpen"))));
}

TEST_F(Tuning, TheMouseDragsPaintsAndMovesTheAnchor) {
    auto* grid = find<MaskGrid>("mask");
    const auto stroke = [&](const QString& tool, QPoint cell, QPoint by) {
        choose("mask tool", tool);
        const QPoint from = grid->visualRect(grid->model()->index(cell.y(), cell.x())).center();
        QTest::mousePress(grid->viewport(), Qt::LeftButton, {}, from);
        QTest::mouseMove(grid->viewport(), from + by);
        QTest::mouseRelease(grid->viewport(), Qt::LeftButton, {}, from + by);
    };
    click("more");
    choose("symmetry", "left-right");
    stroke("Drags", {0, 0}, {0, -18});
    EXPECT_EQ(window.session().stage()->mask, stage_from("4 2 4; 2 4 2; 1 2 1").mask);
    stroke("paint", {0, 0}, {0, grid->rowHeight(0)});
    EXPECT_EQ(window.session().stage()->mask, stage_from("1 2 1; 1 4 1; 1 2 1").mask);
    trigger("Undo");
    EXPECT_EQ(window.session().stage()->mask.at(0, 0), 4);
    stroke("anchor", {2, 0}, {});
    EXPECT_EQ(window.session().stage()->anchor, cv::Point(2, 0));
}

TEST_F(Tuning, AZeroSumMaskOffersABiasAndThePanelsFollow) {
    choose("preset", "Sobel");
    type_into("angle", "90");
    EXPECT_TRUE(shows({"-1 -2 -1; 0 0 0; 1 2 1"}));
    window.floor().show_panel("Analysis");
    EXPECT_TRUE(comes_to_say("mask facts", "Rank: 1"));
    EXPECT_TRUE(comes_to_say("clipped", "Most clipped"));
    ASSERT_TRUE(find<QWidget>("zero sum")->isVisible());
    keep_screenshot("zero-sum");
    click("Add a gray bias");
    settle();
    EXPECT_EQ(window.session().stage()->bias, 128);
    EXPECT_FALSE(find<QWidget>("zero sum")->isVisible());

    window.floor().show_panel("Arithmetic");
    click_pixel({9, 7});
    EXPECT_TRUE(comes_to_say("arithmetic of", "(9, 7), red"));
    EXPECT_EQ(find<QTableWidget>("products")->item(0, 1)->text().toStdString(),
              fmt::format("{}\n×-2", samples_at(image, {9, 6})[0]));
    keep_screenshot("arithmetic");
    window.floor().show_panel("Measure");
    choose("baseline", "input");
    EXPECT_TRUE(
        comes_to_say("statistics", fmt::format("{:.2f} dB", cv::PSNR(image, window.session().results().pixels))));
    keep_screenshot("measure");
}

TEST_F(Tuning, TheSpeedPanelTimesAndJudgesEachStrategy) {
    open_image(noise(90, 70, CV_8UC3));
    type_into("passes", "3");
    window.floor().show_panel("Speed");
    settle();
    auto* table = find<QTableWidget>("strategies");
    const auto row_of = [&](const QString& name) { return table->findItems(name, Qt::MatchExactly).at(0)->row(); };
    const auto verdict_of = [&](const QString& name) { return table->item(row_of(name), 3)->text().toStdString(); };
    EXPECT_EQ(verdict_of("low-rank"), "equal");
    EXPECT_EQ(verdict_of("transform"), "cannot");
    EXPECT_EQ(verdict_of("wrong-one-launch"), "differs");
    EXPECT_EQ(table->item(row_of("wrong-one-launch"), 1)->text(), "") << "a wrong result gets no time";
    EXPECT_GT(table->item(row_of("direct"), 1)->text().toDouble(), 0);
    EXPECT_TRUE(table->item(row_of("OpenCV"), 2)->text().startsWith("1.00"));
    keep_screenshot("speed");
    Q_EMIT table->cellActivated(row_of("tiled"), 0);
    EXPECT_EQ(window.session().project().strategy, Strategy::tiled);
}

TEST_F(Tuning, AnImageWiderThanAnyTextureIsDrawnToItsEnd) {
    const cv::Mat wide = noise(40'000, 20, CV_8UC3);
    open_image(wide);
    const cv::Mat result = window.session().results().pixels;
    for (const int x : {2047, 2048, 39'999}) {
        Q_EMIT window.viewer().look_at({x, 10});
        const QImage screen = window.canvas().grabFramebuffer();
        const QRgb shown = screen.pixel(window.canvas().position_of({x + 0.5, 10.5}, 1).toPoint());
        EXPECT_EQ(cv::Vec3b(qRed(shown), qGreen(shown), qBlue(shown)), result.at<cv::Vec3b>(10, x)) << x;
    }
}

TEST_F(Tuning, LinearLightIsShownAndSavedAsSrgb) {
    choose("preset", "Identity");
    choose("light", "Amounts of light");
    settle();
    EXPECT_TRUE(same_pixels(on_screen(1), image, 1));
    window.files().save_result(scratch / "out.png");
    settle();
    EXPECT_TRUE(same_pixels(read_image(scratch / "out.png").pixels, image));
}

TEST_F(Tuning, TheFileMenuWritesFrames) {
    settle();
    for (const auto& [action, name] : {std::pair{"Save this frame…", "frame.png"},
                                       {"Save all frames…", "frames"},
                                       {"Save contact sheet…", "sheet.png"},
                                       {"Save animation…", "passes.mkv"}})
        reply_to([this, chosen = action] { trigger(chosen); }, scratch / name);
    const cv::Mat wanted = oracle(image, stage_from("binomial"));
    EXPECT_TRUE(same_pixels(read_image(scratch / "frame.png").pixels, wanted));
    EXPECT_TRUE(same_pixels(read_image(scratch / "frames/pass-001.png").pixels, wanted));
    EXPECT_TRUE(same_pixels(open_video(scratch / "passes.mkv")->next(), image));
    EXPECT_GT(read_image(scratch / "sheet.png").pixels.cols, 2 * image.cols);
}

TEST_F(Tuning, ARawBufferIsOpenedWithItsLayoutAndRemembered) {
    const std::string path = scratch.write("dump.raw", "abc.def.");
    reply_to([&] { window.files().open(path); }, "3x2,u8,4");
    EXPECT_TRUE(
        same_pixels(window.session().results().input, (cv::Mat_<uint8_t>(2, 3) << 'a', 'b', 'c', 'd', 'e', 'f')));
    EXPECT_THAT(recent_files(), testing::Contains(qt(resolved_path(path).string())));
    reply_to([&] { trigger("Go to a pixel…"); }, "2, 1");
    EXPECT_EQ(window.viewer().view().picked, cv::Point(2, 1));
}

TEST_F(Tuning, AVideoIsFilteredLiveAndLoops) {
    AnimationWriter writer(scratch / "clip.mkv", 25);
    for (int frame = 1; frame <= 3; ++frame) writer.add(noise(32, 24, CV_8UC3, frame));
    writer.finish();
    std::vector<int> seen;
    const QObject watching;
    QObject::connect(&window.session(), &Session::results_changed, &watching, [&] {
        const cv::Mat& pixels = window.session().results().pixels;
        for (int frame = 1; frame <= 3; ++frame)
            if (identical(pixels, oracle(noise(32, 24, CV_8UC3, frame), stage_from("binomial"))) &&
                (seen.empty() || seen.back() != frame))
                seen.push_back(frame);
    });
    window.files().open(scratch / "clip.mkv");
    ASSERT_TRUE(QTest::qWaitFor([&] { return seen.size() >= 4; }, 60'000));
    EXPECT_THAT(std::vector(seen.begin(), seen.begin() + 4), testing::ElementsAre(1, 2, 3, 1));
    trigger("Undo");
    EXPECT_TRUE(shows({"binomial"}));
}

}  // namespace
}  // namespace passlens
