#include "canvas/pixel_values.hpp"
#include "support/fixtures.hpp"

namespace passlens {
namespace {

TEST(Camera, ZoomsAtTheCursorAndFitsAgain) {
    const cv::Rect2d pane(100, 20, 300, 300);
    Camera camera;
    camera.set_sizes({600, 400}, pane.size());
    EXPECT_EQ(camera.to_screen({0, 0}, pane), cv::Point2d(100, 70));
    const cv::Point2d held = camera.to_image({180, 140}, pane);
    camera.zoom_at(16, {180, 140}, pane);
    EXPECT_LT(cv::norm(camera.to_screen(held, pane) - cv::Point2d(180, 140)), 1.5);
    camera.set_sizes({600, 400}, pane.size());
    EXPECT_EQ(camera.zoom(), 16);
    camera.set_sizes({100, 100}, pane.size());
    EXPECT_EQ(camera.zoom(), 3);
}

TEST(Camera, PanesStackWhenThatShowsMore) {
    EXPECT_EQ(lay_out_panes(3, {1200, 600}, {100, 100}, 30)[2].y, 30);
    EXPECT_EQ(lay_out_panes(3, {1200, 600}, {2000, 100}, 30)[2].x, 0);
    EXPECT_EQ(lay_out_panes(3, {900, 900}, {100, 100}, 30)[2].y, 30) << "two rows would leave a quarter empty";
}

TEST(PixelValues, AppearWhenTheyFit) {
    const Pane pane{.picture = {cv::Mat(2, 2, CV_8UC2, {7, 1})},
                    .other = cv::Mat(2, 2, CV_8UC2, {4, 200}),
                    .is_difference = true,
                    .max_error = 199};
    Camera camera;
    camera.set_sizes({2, 2}, {20, 20});
    EXPECT_TRUE(pixel_labels(pane, {0, 0, 20, 20}, camera, {7, 12}).empty());
    camera.set_sizes({2, 2}, {200, 200});
    const auto labels = pixel_labels(pane, {0, 0, 200, 200}, camera, {7, 12});
    ASSERT_EQ(labels.size(), 4);
    EXPECT_EQ(labels[3].text, "+3\n-199");
    EXPECT_EQ(labels[3].box, cv::Rect2d(100, 100, 100, 100));
}

}  // namespace
}  // namespace passlens
