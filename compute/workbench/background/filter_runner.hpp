#pragma once

#include "background/live.hpp"
#include "background/runner.hpp"

namespace passlens {

/// Runs a document's stages by passlens's own strategies. Each frame is made when it is asked for.
class FilterRunner : public Runner {
public:
    explicit FilterRunner(LiveOptions options) : live_(std::move(options)) {}

    void submit(const Document& document, Brief& brief, Outcome& outcome) override;
    void turn_to_frame(const Document& document, Brief& brief, Outcome& outcome) override;
    void collect(const Brief& brief, Outcome& outcome) override;
    void stop() override { live_.stop(); }

    void want_thumbnails(int first, int last) { live_.want_thumbnails(first, last); }

private:
    Chain chain_of(const Document& document);

    Live live_;
    std::weak_ptr<const Picture> scanned_;  ///< So that an edit does not look through the pixels again.
    bool is_transparent_ = false;
};

}  // namespace passlens
