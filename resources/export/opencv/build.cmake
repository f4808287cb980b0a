target_sources(filter PRIVATE filter.cpp)
