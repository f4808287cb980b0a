#pragma once

#include <chrono>
#include <fstream>
#include <functional>
#include <iostream>

#include <opencv2/core.hpp>

#include "filter/image_memory.hpp"

// A peer in a process of its own is given a folder. It reads "job" and "in" there, writes "out", and prints the best
// time for all passes, in seconds. It exits with 77 if it does not offer that job.
constexpr int not_offered = 77;

struct PeerJob {
    explicit PeerJob(std::string path) : folder(std::move(path)) {
        passlens::use_huge_pages_for_images();  // As passlens has them.
        std::ifstream text(folder + "/job");
        cv::Size size;
        cv::Size mask;
        int type = 0;
        text >> size.width >> size.height >> type >> border >> passes >> mask.width >> mask.height >> divisor;
        weights.create(mask);
        for (double& weight : weights) text >> weight;
        image.create(size, type);
        std::ifstream(folder + "/in").read(image.ptr<char>(), image.dataend - image.datastart);
    }

    static double best_time(const std::function<void()>& work) {
        double best = 1e9;
        for (double spent = 0; spent < 0.3;) {
            const auto start = std::chrono::steady_clock::now();
            work();
            const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
            best = std::min(best, seconds);
            spent += seconds;
        }
        return best;
    }

    void finish(const cv::Mat& result, double seconds) const {
        const cv::Mat packed = result.clone();
        std::ofstream(folder + "/out").write(packed.ptr<char>(), packed.dataend - packed.datastart);
        std::cout << seconds << '\n';
    }

    std::string folder;
    cv::Mat image;
    cv::Mat_<double> weights;  ///< With the anchor at the centre.
    double divisor = 1;
    int border = 0;  ///< OpenCV's code; BORDER_TRANSPARENT for "keep".
    int passes = 1;
};
