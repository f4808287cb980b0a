#include <QtWidgets>

#include "qt/window_fixture.hpp"

namespace passlens {
namespace {

class Workspaces : public Window {
protected:
    std::vector<std::string> docks_on_offer() const {
        std::vector<std::string> titles;
        for (const QDockWidget* dock : window.findChildren<QDockWidget*>())
            if (!dock->isHidden()) titles.push_back(dock->windowTitle().toStdString());
        return titles;
    }
};

TEST_F(Workspaces, FollowTheDocument) {
    const auto for_filter = testing::UnorderedElementsAre("Filter", "Analysis", "Arithmetic", "Measure", "Speed");
    open_image(noise(40, 30, CV_8U));
    EXPECT_THAT(docks_on_offer(), for_filter);
    EXPECT_FALSE(find<QWidget>("schedule")->isVisible());

    drop(PASSLENS_SOURCES "/tests/cases/projects/no-barrier.cl");
    EXPECT_THAT(docks_on_offer(),
                testing::UnorderedElementsAre("Filter", "Launch", "Kernel", "Findings", "Measure", "Pixel history"));
    EXPECT_TRUE(find<QWidget>("schedule")->isVisible());
    EXPECT_GE(find<QDockWidget>("Kernel panel")->height(), 250);

    trigger("Undo");
    settle();
    EXPECT_THAT(docks_on_offer(), for_filter);
    EXPECT_FALSE(find<QWidget>("work-groups")->isVisible());
    EXPECT_TRUE(find<QAction>("Redo")->isEnabled());
    EXPECT_THAT(text_of("verdict"), HasSubstr("Equal"));
}

}  // namespace
}  // namespace passlens
