#pragma once

#include "compare/judge.hpp"

namespace passlens {

/// Against a picture for which there is no error bound. With `may_round`, a rare last digit counts as rounding.
/// Either may have another depth or other channels: neither loses anything before they are compared.
/// `input`, if there is one, says how large the terms were that cancel in the reference.
Comparison judge_against(const cv::Mat& reference, const cv::Mat& picture, bool may_round, const cv::Mat& input = {});

/// The picture at the model's depth and channels, if that loses nothing of it.
std::optional<cv::Mat> held_like(const cv::Mat& model, const cv::Mat& picture);

/// Another program's result of the stages, as its file holds it.
Comparison judge_file(const cv::Mat& input, const std::vector<Stage>& stages, const cv::Mat& picture,
                      const Control& control);

}  // namespace passlens
