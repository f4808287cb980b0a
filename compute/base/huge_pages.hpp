#pragma once

namespace passlens {

/// From now on, large images get pages of 2 MB. With pages of 4 KB, the page faults take longer than filling an image.
void use_huge_pages_for_images();

}  // namespace passlens
