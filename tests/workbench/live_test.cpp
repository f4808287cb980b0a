#include "background/live.hpp"

#include <condition_variable>

#include "editing/undo_stack.hpp"
#include "support/fixtures.hpp"
#include "support/oracle.hpp"

namespace passlens {
namespace {

/// Keeps every snapshot that a view could have seen.
class Watcher {
public:
    Live& live() { return live_; }

    uint64_t submit(const Request& request) {
        live_.submit(request, ++requests_);
        return requests_;
    }

    Snapshot wait_for(const std::function<bool(const Snapshot&)>& is_wanted) {
        std::unique_lock lock(mutex_);
        EXPECT_TRUE(changed_.wait_for(lock, std::chrono::minutes(2),
                                      [&] { return !seen_.empty() && is_wanted(seen_.back()); }));
        return seen_.back();
    }

    Snapshot settle(const Request& request) {
        const uint64_t number = submit(request);
        return wait_for([&](const Snapshot& snapshot) { return snapshot.request == number && snapshot.is_settled(); });
    }

    std::vector<Snapshot> seen() {
        const std::scoped_lock lock(mutex_);
        return seen_;
    }

private:
    uint64_t requests_ = 0;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::vector<Snapshot> seen_;
    Live live_{{.on_change = [this] {
        const std::scoped_lock lock(mutex_);
        seen_.push_back(live_.snapshot());
        changed_.notify_all();
    }}};
};

Request request_for(const std::shared_ptr<const Picture>& picture, const Stage& stage, int frame = INT_MAX) {
    return {{{.stages = {stage}}, picture}, "cpu", frame};
}

TEST(Live, TheNewestEditWinsAndNoVerdictIsBesideAnotherFrame) {
    const auto picture = std::make_shared<const Picture>(noise(48, 32, CV_8UC3));
    Watcher watcher;
    std::vector<Stage> stages;
    watcher.settle(request_for(picture, stages.emplace_back()));
    for (int edit = 0; edit < 60; ++edit) {
        watcher.submit(
            request_for(picture, stages.emplace_back(stage_from(fmt::format("[1 {} 2]/70", edit), 1 + edit % 3))));
        std::this_thread::sleep_for(std::chrono::microseconds(edit * edit));
    }
    const Snapshot last = watcher.settle(request_for(picture, stages.emplace_back(stage_from("sharpen", 2))));
    EXPECT_EQ(last.comparison->verdict.agreement, Agreement::equal);

    uint64_t previous = 0;
    for (const Snapshot& snapshot : watcher.seen()) {
        ASSERT_GE(snapshot.request, std::exchange(previous, snapshot.request));
        if (snapshot.request == 0) continue;
        const cv::Mat wanted = oracle(picture->pixels, stages.at(snapshot.request - 1));
        ASSERT_TRUE(same_pixels(snapshot.pixels, wanted));
        ASSERT_TRUE(!snapshot.comparison || same_pixels(snapshot.comparison->reference, wanted));
    }
}

TEST(Live, TheFrameComesBeforeItsVerdict) {
    Watcher watcher;
    watcher.settle(request_for(std::make_shared<Picture>(noise(20, 20, CV_8U)), stage_from("box")));
    const auto seen = watcher.seen();
    const auto first = std::ranges::find(seen, 1, &Snapshot::request);
    EXPECT_FALSE(first->pixels.empty());
    EXPECT_FALSE(first->comparison);
}

TEST(Live, TheVisiblePartComesFirstWithThePixelsOfTheWhole) {
    const auto picture = std::make_shared<const Picture>(noise(2000, 1600, CV_32F));
    Watcher watcher;
    for (const cv::Rect& visible : {cv::Rect(901, 333, 300, 200), cv::Rect(0, 700, 130, 100)})
        for (const auto& [mask, border] :
             {std::pair("sharpen", Border::wrap), {"gaussian:2", Border::reflect101}, {"disc:5", Border::keep}}) {
            Request request = request_for(picture, stage_from(mask, 3, border));
            request.document.project.stages.push_back(stage_from("[1 2 0.3 4]/7.3"));
            request.visible = visible;
            const uint64_t number = watcher.submit(request);
            const Snapshot whole = watcher.wait_for(
                [&](const Snapshot& shown) { return shown.request == number && !shown.pixels.empty(); });
            const auto seen = watcher.seen();
            const Snapshot first = *std::ranges::find(seen, number, &Snapshot::request);
            ASSERT_TRUE(first.preview && !whole.preview) << mask;
            EXPECT_EQ(first.preview->corner, visible.tl());
            EXPECT_TRUE(same_pixels(first.preview->pixels, whole.pixels(visible))) << mask;
        }
}

TEST(Live, LongWorkGivesWayToAnEdit) {
    const auto picture = std::make_shared<const Picture>(noise(600, 600, CV_8UC3));
    Watcher watcher;
    watcher.submit(request_for(picture, stage_from("disc:101", 10'000)));
    watcher.wait_for([](const Snapshot& snapshot) { return snapshot.progress.has_value(); });
    EXPECT_TRUE(same_pixels(watcher.settle(request_for(picture, {})).pixels, picture->pixels));
}

TEST(Live, EachFrameHasItsOwnVerdictAndThumbnail) {
    const auto picture = std::make_shared<const Picture>(noise(96, 96, CV_8U));
    Watcher watcher;
    watcher.live().want_thumbnails(0, 9);
    Request request = request_for(picture, stage_from("box", 3));
    request.document.project.strategy = Strategy::one_launch;
    EXPECT_EQ(watcher.settle(request).comparison->verdict.first_differing_pass, 2);
    request.frame = 1;
    EXPECT_EQ(watcher.settle(request).comparison->verdict.agreement, Agreement::equal);
    const Snapshot snapshot = watcher.wait_for([](const Snapshot& each) { return each.thumbnails.size() == 4; });
    EXPECT_TRUE(same_pixels(snapshot.thumbnails.at(1), oracle(picture->pixels, stage_from("box"))));
}

TEST(Live, WorkGoesOnAfterAFailure) {
    Request request = request_for(std::make_shared<Picture>(noise(8, 8, CV_8U)), stage_from("box"));
    Watcher watcher;
    request.device = "abacus";
    EXPECT_THAT(watcher.settle(request).error, HasSubstr("abacus"));
    request.device = "cpu";
    EXPECT_TRUE(watcher.settle(request).comparison);
}

TEST(UndoStack, AGestureIsOneStepAndAnEditEndsRedo) {
    UndoStack<int> versions(0);
    versions.push(1, "drag");
    versions.push(2, "drag");
    versions.push(3);
    versions.undo();
    EXPECT_EQ(versions.now(), 2);
    versions.undo();
    EXPECT_FALSE(versions.can_undo());
    versions.redo();
    versions.push(4, "drag");
    EXPECT_FALSE(versions.can_redo());
    versions.undo();
    EXPECT_EQ(versions.now(), 2);
}

}  // namespace
}  // namespace passlens
