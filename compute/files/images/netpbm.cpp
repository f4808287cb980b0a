#include "images/netpbm.hpp"

#include <bit>
#include <fstream>

#include "base/text.hpp"
#include "filter/pixels.hpp"
#include "images/decoding.hpp"

namespace passlens {
namespace {

constexpr bool is_little_endian = std::endian::native == std::endian::little;
constexpr size_t max_number_letters = 64;

void skip_blanks_and_comments(std::streambuf& file) {
    for (bool in_comment = false; file.sgetc() != EOF; file.sbumpc()) {
        const int letter = file.sgetc();
        in_comment = letter == '#' || (in_comment && letter != '\n' && letter != '\r');
        if (!in_comment && !std::isspace(letter)) break;
    }
}

/// Leaves the blank after the number unread.
double next_number(std::streambuf& file) {
    skip_blanks_and_comments(file);
    std::string word;
    while (word.size() < max_number_letters && file.sgetc() != EOF && file.sgetc() != '#' &&
           !std::isspace(file.sgetc()))
        word += static_cast<char>(file.sbumpc());
    if (const auto number = parse_number(word)) return *number;
    throw DamagedImage(word.empty() ? "it ends too soon" : "a word stands where a number should");
}

int next_whole_number(std::streambuf& file, int least, int most) {
    const double number = next_number(file);
    if (number != std::floor(number) || number < least || number > most)
        throw DamagedImage(fmt::format("{} is no whole number from {} to {}", number, least, most));
    return static_cast<int>(number);
}

template <typename Sample>
void reverse_bytes_of_each(cv::Mat& pixels) {
    for (uchar* sample = pixels.data; sample != pixels.dataend; sample += sizeof(Sample))
        std::reverse(sample, sample + sizeof(Sample));
}

/// From the file's order of rows and bytes to ours, or back. PFM runs from the bottom up.
void reorder(cv::Mat& pixels, bool file_is_little_endian) {
    if (pixels.depth() == CV_32F) cv::flip(pixels, pixels, 0);
    if (file_is_little_endian == is_little_endian) return;
    if (pixels.depth() == CV_16U) reverse_bytes_of_each<uint16_t>(pixels);
    if (pixels.depth() == CV_32F) reverse_bytes_of_each<float>(pixels);
}

void read_typed_samples(std::streambuf& file, int maximum, cv::Mat& pixels) {
    cv::Mat_<int> row(1, pixels.cols * pixels.channels());
    for (int y = 0; y < pixels.rows; ++y) {
        for (int& sample : row) sample = next_whole_number(file, 0, maximum);
        row.convertTo(pixels.row(y).reshape(1), pixels.depth());
    }
}

void read_binary_samples(std::streambuf& file, uintmax_t file_bytes, cv::Mat& pixels) {
    const auto bytes = static_cast<std::streamsize>(Shape::of(pixels).bytes());
    const auto left = static_cast<std::streamsize>(file_bytes) - file.pubseekoff(0, std::ios::cur);
    // One blank ends the header, but a program on Windows may have written a line end of two.
    const int blank = file.sbumpc();
    if (blank == '\r' && file.sgetc() == '\n' && left == bytes + 2) file.sbumpc();
    if (!std::isspace(blank)) throw DamagedImage("no blank ends its header");
    if (file.sgetn(reinterpret_cast<char*>(pixels.data), bytes) != bytes) throw DamagedImage("it ends too soon");
}

/// A set bit is black. Typed ones need no blanks between them, and each row of packed ones starts a new byte.
void read_bitmap(std::streambuf& file, bool packed, uintmax_t file_bytes, cv::Mat_<uchar> pixels) {
    cv::Mat bytes(packed ? pixels.rows : 0, cv::divUp(pixels.cols, 8), CV_8U);
    if (packed) read_binary_samples(file, file_bytes, bytes);
    for (int y = 0; y < pixels.rows; ++y)
        for (int x = 0; x < pixels.cols; ++x) {
            if (!packed) skip_blanks_and_comments(file);
            const int bit = packed ? bytes.at<uchar>(y, x / 8) >> (7 - x % 8) & 1 : file.sbumpc() - '0';
            if (bit != 0 && bit != 1) throw DamagedImage("a pixel is missing, or neither 0 nor 1");
            pixels(y, x) = bit == 1 ? 0 : UINT8_MAX;
        }
}

}  // namespace

bool is_netpbm(std::string_view start) {
    return start.size() > 2 && start[0] == 'P' &&
           std::string_view("123456fF").find(start[1]) != std::string_view::npos &&
           (std::isspace(static_cast<uchar>(start[2])) || start[2] == '#');
}

cv::Mat read_netpbm(const fs::path& path) {
    std::filebuf file;
    file.open(path, std::ios::in | std::ios::binary);
    const int kind = file.snextc();
    file.sbumpc();
    const int channels = kind == '3' || kind == '6' || kind == 'F' ? 3 : 1;
    const int width = next_whole_number(file, 1, INT_MAX);
    const int height = next_whole_number(file, 1, INT_MAX);
    if (kind == '1' || kind == '4') {
        cv::Mat pixels = new_image(width, height, 1, CV_8U);
        read_bitmap(file, kind == '4', fs::file_size(path), pixels);
        return pixels;
    }
    if (kind == 'f' || kind == 'F') {
        const double scale = next_number(file);  // Only its sign counts.
        cv::Mat pixels = new_image(width, height, channels, CV_32F);
        read_binary_samples(file, fs::file_size(path), pixels);
        reorder(pixels, scale < 0);
        return pixels;
    }
    const int maximum = next_whole_number(file, 1, UINT16_MAX);
    cv::Mat pixels = new_image(width, height, channels, maximum > UINT8_MAX ? CV_16U : CV_8U);
    if (kind == '2' || kind == '3') {
        read_typed_samples(file, maximum, pixels);
    } else {
        read_binary_samples(file, fs::file_size(path), pixels);
        reorder(pixels, false);
    }
    if (const double white = full_scale(pixels.depth()); maximum != white) {
        if (cv::norm(pixels, cv::NORM_INF) > maximum) throw DamagedImage("a sample is over its stated maximum");
        pixels.convertTo(pixels, -1, white / maximum);
    }
    return pixels;
}

void write_netpbm(const fs::path& path, const cv::Mat& pixels) {
    const bool floats = pixels.depth() == CV_32F;
    const bool colour = pixels.channels() == 3;
    const std::string header =
        floats ? fmt::format("P{}\n{} {}\n-1.0\n", colour ? 'F' : 'f', pixels.cols, pixels.rows)
               : fmt::format("P{}\n{} {}\n{}\n", colour ? 6 : 5, pixels.cols, pixels.rows, full_scale(pixels.depth()));
    cv::Mat stored = pixels.depth() == CV_8U ? pixels : pixels.clone();
    reorder(stored, floats);
    write_result(path, {header, {reinterpret_cast<const char*>(stored.data), Shape::of(stored).bytes()}});
}

}  // namespace passlens
