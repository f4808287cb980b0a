#pragma once

namespace passlens {

/// From now on large images get huge pages, which saves most of their page faults, and an image for which there is no
/// room throws std::bad_alloc.
void use_huge_pages_for_images();

}  // namespace passlens
