#pragma once

#include <opencv2/core.hpp>

#include "findings/finding.hpp"

// The HTML that a kernel's report and a program's have in common. Only what is called `html` is taken as markup.
namespace passlens {

constexpr size_t max_pictured_findings = 16;

/// A page that needs no other file.
std::string page_of(const std::string& name, const std::string& verdict, const std::string& html);
std::string paragraph_of(const std::string& text);
std::string figure_of(const cv::Mat& picture, const std::string& caption);
/// The colours of the marks that no selection or repetition makes.
std::string key_to_marks();
/// `html` ends it.
std::string section_of(const Finding& finding, const Source& source, const std::string& html);
/// With the findings' lines lit.
std::string listing_of(const std::string& path, const std::string& text, const std::vector<Finding>& findings);

}  // namespace passlens
