#include "filter/image_memory.hpp"

#include <opencv2/core.hpp>

#include "system/huge_pages.hpp"

namespace passlens {
namespace {

/// OpenCV's own allocator, with advice to the system about what it returns.
class HugePageAllocator : public cv::MatAllocator {
public:
    cv::UMatData* allocate(int dimensions, const int* sizes, int type, void* own_data, size_t* steps,
                           cv::AccessFlag access, cv::UMatUsageFlags usage) const override {
        try {
            cv::UMatData* block = usual_->allocate(dimensions, sizes, type, own_data, steps, access, usage);
            if (!own_data) advise_huge_pages(block->data, block->size);
            return block;
        } catch (const cv::Exception& error) {
            if (error.code == cv::Error::StsNoMem) throw std::bad_alloc();
            throw;
        }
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
