#include <QtWidgets>

#include "canvas/colour_scale.hpp"
#include "qt/window_fixture.hpp"
#include "support/oracle.hpp"
#include "widgets/theme.hpp"

namespace passlens {
namespace {

class Looking : public Window {
protected:
    void filter_with(const std::string& mask) {
        window.session().edit([&](Document& document) { document.project.stages = {stage_from(mask)}; });
        settle();
    }

    const Pane& pane() { return window.canvas().panes().back(); }

    cv::Vec3b colour_at(cv::Point2d position) {
        const QImage screen = window.canvas().grabFramebuffer();
        const QPointF at = window.canvas().position_of(position, window.canvas().panes().size() - 1);
        const QColor colour = screen.pixelColor((at * screen.devicePixelRatio()).toPoint());
        return cv::Vec3i(colour.red(), colour.green(), colour.blue());
    }

    /// Columns 0 to 19 are 50, 20 to 39 are 200, and the rest 50 again.
    static cv::Mat stripe() {
        cv::Mat picture(40, 60, CV_8U, cv::Scalar(50));
        picture.colRange(20, 40) = 200;
        return picture;
    }
};

TEST_F(Looking, AFilterOpensOnAWipeAndAKernelBesideItsReference) {
    window.viewer().show_before_and_after();
    drop(scratch.write("k.cl", "kernel void k(global uchar* image) { image[get_global_id(0)] = 0; }"));
    EXPECT_EQ(window.canvas().panes().size(), 3);
    window.session().open(load_document({.image = "sample:chart:48x32"}));
    settle();
    open_image(cv::Mat(40, 60, CV_8U, cv::Scalar(100)));
    filter_with("[2]/1");
    ASSERT_EQ(window.canvas().panes().size(), 1);
    EXPECT_THAT(pane().sides, testing::ElementsAre("Before", "After"));
    EXPECT_EQ(colour_at({20, 30})[0], 100);
    EXPECT_EQ(colour_at({40, 30})[0], 200);
    EXPECT_THAT(text_of("verdict"), HasSubstr("Equal"));

    CanvasWidget& canvas = window.canvas();
    QTest::mousePress(&canvas, Qt::LeftButton, {}, canvas.position_of({30, 20}, 0).toPoint());
    QTest::mouseMove(&canvas, canvas.position_of({50, 20}, 0).toPoint());
    QTest::mouseRelease(&canvas, Qt::LeftButton);
    EXPECT_EQ(colour_at({40, 30})[0], 100);

    QString said;
    QObject::connect(&window.session(), &Session::note, [&](const QString& note) { said = note; });
    click("Pin");
    EXPECT_THAT(said.toStdString(), HasSubstr("no longer with the input"));
    EXPECT_THAT(pane().sides, testing::ElementsAre("Pinned", "Now"));
}

TEST_F(Looking, TheBarStaysWithinTheCanvasAndClearOfTitles) {
    open_image(noise(400, 20, CV_8UC3));
    const QWidget* bar = find<QWidget>("look bar");
    for (const QSize size : {QSize(800, 400), QSize(420, 300)}) {
        window.canvas().setFixedSize(size);
        settle();
        EXPECT_TRUE(window.canvas().rect().contains(bar->geometry()));
        for (const cv::Rect2d& area : window.canvas().board().areas()) EXPECT_LE(area.y, bar->y());
    }
    click("1:1");
    EXPECT_EQ(text_of("zoom"), "100%");
    EXPECT_TRUE(find<QWidget>("difference options")->isVisible());
    choose("arrangement", "flicker");
    EXPECT_FALSE(find<QWidget>("difference options")->isVisible());
}

TEST_F(Looking, ClippedPixelsAreMarkedAndSignsColoured) {
    open_image(stripe());
    filter_with("[-2 0 2]/1");
    window.viewer().show_before_and_after();
    window.viewer().change([](View& view) { view.wipe = 0; });
    click("mark clipping");
    settle();
    ASSERT_FALSE(pane().overlay.empty());
    for (int x = 0; x < 60; ++x) {
        const cv::Vec4b mark = pane().overlay.at<cv::Vec4b>(7, x);
        EXPECT_EQ(mark[0] > mark[2], x == 19 || x == 20) << x;
        EXPECT_EQ(mark[0] < mark[2], x == 39 || x == 40) << x;
    }
    EXPECT_EQ(pane().key.at(0).text, "3.3% below 0");

    trigger("Mark clipped pixels");
    trigger("False colour for signed results");
    settle();
    EXPECT_EQ(pane().picture.pixels.at<float>(7, 40), -300);
    EXPECT_GT(colour_at({20, 30})[0], colour_at({20, 30})[2] + 100);
    EXPECT_GT(colour_at({40, 30})[2], colour_at({40, 30})[0] + 100);
    EXPECT_EQ(colour_at({30, 30}), cv::Vec3b());
}

TEST_F(Looking, AnErrorOfOneIsDimAndNoErrorIsSaidOnlyOfItsOwnFrame) {
    open_image(stripe());
    filter_with("[1]/1");
    choose("baseline", "input");
    settle();
    EXPECT_TRUE(pane().shows_no_difference());
    bool denied_a_difference = false;
    const auto watch = QObject::connect(&window.viewer(), &Viewer::changed, [&] {
        denied_a_difference |= pane().shows_no_difference() && cv::norm(pane().picture.pixels, stripe()) > 0;
    });
    filter_with("[201]/200");
    QObject::disconnect(watch);
    EXPECT_FALSE(denied_a_difference);
    EXPECT_EQ(colour_at({10, 20}), cv::Vec3b());
    EXPECT_THAT(cv::sum(colour_at({30, 20}))[0], testing::AllOf(testing::Gt(120), testing::Lt(260)));
    filter_with("[5]/4");
    EXPECT_GT(cv::sum(colour_at({30, 20}))[0], 600);
    EXPECT_EQ(scale_of(pane(), {})->high_text(), "50");
}

TEST_F(Looking, MarksLeaveMostOfThePictureAndOneMarkShowsFromAfar) {
    CanvasWidget& canvas = window.canvas();
    const auto marked_share = [&](const cv::Mat& overlay) {
        canvas.show_panes({{.picture = {cv::Mat(overlay.size(), CV_8U, cv::Scalar(0))}, .overlay = overlay}});
        const QImage screen = canvas.grabFramebuffer().copy(
            QRectF(canvas.position_of({0, 0}, 0), canvas.position_of(cv::Point(overlay.size()), 0)).toRect());
        double marked = 0;
        for (int y = 0; y < screen.height(); ++y)
            for (int x = 0; x < screen.width(); ++x) marked += qRed(screen.pixel(x, y)) > 128 ? 1 : 0;
        return marked / screen.width() / screen.height();
    };
    const cv::Scalar red(255, 0, 0, 255);
    for (const int side : {8, 100, 1500})
        EXPECT_THAT(marked_share(cv::Mat(side, side, CV_8UC4, red)),
                    testing::AllOf(testing::Gt(0.05), testing::Lt(0.3)))
            << side;
    cv::Mat one = cv::Mat::zeros(1500, 1500, CV_8UC4);
    one({700, 700, 1, 1}) = red;
    EXPECT_GT(marked_share(one), 0);
}

TEST_F(Looking, APlotReadsOutItsValuesAndFollowsTheTheme) {
    open_image(stripe());
    filter_with("[1]/1");
    window.floor().show_panel("Measure");
    ASSERT_TRUE(QTest::qWaitFor([&] { return find<QWidget>("profile")->isVisible(); }));
    auto* chart = find<QWidget>("profile chart");
    const auto has_ink = [&] {
        settle();
        const QImage picture = chart->grab().toImage();
        const int ink = QApplication::palette().color(QPalette::Text).lightness();
        for (int y = 0; y < picture.height() / 2; ++y)
            if (std::abs(picture.pixelColor(picture.width() * 11 / 20, y).lightness() - ink) < 80) return true;
        return false;
    };
    const bool was_dark = is_dark();
    for (const bool dark : {!was_dark, was_dark}) {
        apply_theme(dark);
        EXPECT_TRUE(has_ink()) << dark;
    }
    const QPointF middle(chart->width() * 0.55, 40);
    QMouseEvent move(QEvent::MouseMove, middle, chart->mapToGlobal(middle), Qt::NoButton, {}, {});
    QApplication::sendEvent(chart, &move);
    EXPECT_THAT(text_of("profile values"), HasSubstr(">200<"));
}

}  // namespace
}  // namespace passlens
