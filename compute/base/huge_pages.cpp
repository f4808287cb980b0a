#include "base/huge_pages.hpp"

#include <memory>

#include <opencv2/core.hpp>
#include <sys/mman.h>

namespace passlens {
namespace {

constexpr size_t huge_page_bytes = 2 << 20;

/// OpenCV's own allocator, with advice to the system about what it returns.
class HugePageAllocator : public cv::MatAllocator {
public:
    cv::UMatData* allocate(int dimensions, const int* sizes, int type, void* own_data, size_t* steps,
                           cv::AccessFlag access, cv::UMatUsageFlags usage) const override {
        cv::UMatData* block = usual_->allocate(dimensions, sizes, type, own_data, steps, access, usage);
        void* start = block->data;
        size_t bytes = block->size;
        if (!own_data && std::align(huge_page_bytes, huge_page_bytes, start, bytes))
            madvise(start, bytes, MADV_HUGEPAGE);
        return block;
    }

    bool allocate(cv::UMatData* block, cv::AccessFlag access, cv::UMatUsageFlags usage) const override {
        return usual_->allocate(block, access, usage);
    }

    void deallocate(cv::UMatData* block) const override { usual_->deallocate(block); }

private:
    cv::MatAllocator* usual_ = cv::Mat::getStdAllocator();
};

}  // namespace

void use_huge_pages_for_images() {
    static auto* const allocator = new HugePageAllocator;  // Never destroyed: images may be made until the very end.
    cv::Mat::setDefaultAllocator(allocator);
}

}  // namespace passlens
