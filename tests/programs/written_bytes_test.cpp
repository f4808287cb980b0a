#include "cuda_runtime/written_bytes.hpp"

#include <algorithm>
#include <random>

#include <gtest/gtest.h>

namespace passlens::cuda {
namespace {

TEST(WrittenBytes, TheTwinGetsAllThatWasWrittenAndNothingFarFromIt) {
    constexpr size_t size = 2000;
    constexpr size_t margin = 4;
    constexpr int unwritten = -1;
    for (unsigned seed = 0; seed < 100; ++seed) {
        std::mt19937 random(seed);
        std::vector<uint8_t> block(size);
        std::vector<int> twin(size, unwritten);
        std::vector<bool> is_written(size);
        std::vector<bool> is_near(size);
        WrittenBytes written(block, false);
        written.begin_sharing();
        for (int turn = 0; turn < 30; ++turn) {
            const bool is_heard = random() % 2 == 0;
            const size_t first = margin + random() % (size - 100);
            const size_t end = first + (is_heard ? 1 : 8) + random() % 50;
            if (is_heard) written.mark(first, end);
            // Some values equal the noise: any that are heard of, and otherwise the ends of a stretch of fresh bytes.
            const bool is_fresh = std::count(&twin[first], &twin[end], unwritten) == static_cast<int>(end - first);
            for (size_t at = first; at < end; ++at) {
                const bool stays = is_heard ? random() % 2 == 0 : is_fresh && (at == first || at + 1 == end);
                if (!stays) block[at] = random() % 2 == 0 ? 0 : 255;
                is_written[at] = true;
            }
            const size_t reach = is_heard ? 0 : margin;
            for (size_t at = first - reach; at < end + reach; ++at) is_near[at] = true;
            for (const auto& [from, to] : written.take_changes())
                for (size_t at = from; at < to; ++at) twin[at] = block[at];
            for (size_t at = 0; at < size; ++at) {
                ASSERT_TRUE(!is_written[at] || twin[at] == block[at]) << "seed " << seed << ", byte " << at;
                ASSERT_TRUE(is_near[at] || twin[at] == unwritten) << "seed " << seed << ", byte " << at;
            }
        }
    }
}

}  // namespace
}  // namespace passlens::cuda
