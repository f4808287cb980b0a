#include "filter/mask_text.hpp"
#include "support/cases.hpp"
#include "support/fixtures.hpp"

namespace passlens {
namespace {

using WeightRows = std::vector<std::vector<double>>;

void expect_read_as(const std::string& text, const WeightRows& rows, double divisor = 1) {
    SCOPED_TRACE(text);
    MaskReading reading;
    ASSERT_EQ(refusal([&] { reading = read_mask(text); }), "accepted");
    ASSERT_EQ(cv::Size(reading.mask.width, reading.mask.height), cv::Size(std::ssize(rows[0]), std::ssize(rows)));
    for (int y = 0; y < reading.mask.height; ++y)
        for (int x = 0; x < reading.mask.width; ++x)
            EXPECT_NEAR(reading.mask.at(x, y) / *reading.divisor, rows[y][x] / divisor,
                        1e-5 * std::abs(rows[y][x] / divisor));
}

TEST(MaskNotations, AgreeWithNumPy) {
    const CaseFile cases("numpy_masks.toml");
    ASSERT_GT(cases.names().size(), 100);
    for (const std::string& name : cases.names()) {
        WeightRows rows;
        for (size_t y = 0; cases[name]["weights"][y]; ++y)
            rows.push_back(CaseFile::list<double>(cases[name]["weights"][y]));
        expect_read_as(*cases[name]["text"].value<std::string>(), rows);
    }
}

TEST(MaskNotations, PrintoutsLoseOnlyTheirLabels) {
    for (const char* text :
         {"   0  1  2\n0  2 -1  0\n1  3  8  4",
          "0  1  2\n0  2 -1  0\n1  3  8  4",
          "   a  b  c\nx  2 -1  0\ny  3  8  4",
          ",0,1,2\n0,2,-1,0\n1,3,8,4\n",
          "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",2,-1,0\n\"2\",3,8,4\n",
          "matrix([[2, -1, 0],\n        [3, 8, 4]])",
          "ans =\n\n  2×3 single matrix\n\n 2 -1 0\n 3 8 4",
          "a,b,c\n2,-1,0\n3,8,4",
          "sep=;\n2;-1;0\n3;8,0;4",
          "\tEdge 3x2\t\t\n\t\t\t\n\t2\t-1\t0\n\t3\t8\t4\n",
          "> k\n     [,1] [,2]\n[1,]    2   -1\n[2,]    3    8\n     [,3]\n[1,]    0\n[2,]    4",
          "  [,1] [,2] [,3]\na    2   -1    0\nb    3    8    4",
          "h =\n\n   1.0e+03 *\n\n  Columns 1 through 2\n\n 0.002 -0.001\n 0.003 0.008\n\n  Column 3\n\n 0\n 0.004\n",
          ">> h\nh =\n\n Columns 1 and 2:\n\n 2 -1\n 3 8\n\n Column 3:\n\n 0\n 4\n",
          "julia> k\n2×3 Matrix{Int64}:\n 2  -1  0\n 3   8  4",
          "Parameter containing:\ntensor([[[[ 2., -1.,  0.],\n   [ 3.,  8.,  4.]]]], device='cuda:0', "
          "requires_grad=True)",
          "tf.Tensor(\n[[ 2. -1.  0.]\n [ 3.  8.  4.]], shape=(2, 3), dtype=float32)",
          "In [3]: k\nOut[3]:\narray([[ 2, -1,  0],\n       [ 3,  8,  4]])",
          "Out[1]= {{2, -1, 0}, {3, 8, 4000.*^-3}} (* mine *)",
          "| | | |\n|:-:|:-:|:-:|\n| 2 | −1 | 0 |\n| 3 | **8** | 4 |",
          "|    |   0 |   1 |   2 |\n|---:|----:|----:|----:|\n|  0 |   2 |  -1 |   0 |\n|  1 |   3 |   8 |   4 |",
          "+---+----+---+\n| 2 | -1 | 0 |\n+---+----+---+\n| 3 |  8 | 4 |\n+---+----+---+",
          "┌───┬────┬───┐\n│ 2 │ -1 │ 0 │\n├───┼────┼───┤\n│ 3 │  8 │ 4 │\n└───┴────┴───┘",
          "⎡2  ‑1  0⎤\n⎢        ⎥\n⎣3\u00A08\u20094\u200B⎦"})
        expect_read_as(text, {{2, -1, 0}, {3, 8, 4}});
    expect_read_as("[1] 1 2 3 4 5\n[6] 6 7 8 9", {{1, 2, 3, 4, 5, 6, 7, 8, 9}});
    expect_read_as("3-element Vector{Float64}:\n 1.0\n 2.0\n 1.0", {{1}, {2}, {1}});
}

TEST(MaskNotations, SourceIsWorkedOutAsItsLanguageDoes) {
    for (const char* text :
         {"k <- matrix(c(2, 3, -1, 8, 0, 4), nrow = 2) / 16", "matrix(c(2, -1, 0,\n 3, 8, 4), 2, 3, byrow = TRUE) / 16",
          "cbind(c(2, 3), c(-1, 8), c(0, 4)) / 16", "h = [2 -1 0; ...\n 3 8 4];\nh = h / sum(h(:));",
          "h = [2 3; -1 8; 0 4].' ./ 2^4",
          "import numpy as np\nk = np.matrix('2 -1 0; 3 8 4', dtype=float)\nk /= np.sum(k)",
          ">>> np.array(([2, -1, 0],\n...  [3, 8, 4]), dtype=\"int\") / 16",
          "torch.tensor([2., -1, 0, 3, 8, 4]).view(1, 1, 2, 3).float() / 16",
          "const int N = 3;\nconst float s = 1.0f / 16;\nfloat k[2][N] = {2*s, -s, 0, 3*s, 8*s, (float)4 / 16};",
          "float[][] k = new float[][] {{2/16f, -1/16f, 0}, {3/16f, .5f, 0.25f}};",
          "double[,] k = new double[2, 3] {{0.125, -0.0625, 0}, {0.1875, 0.5d, 0.25}};",
          "const k: number[][] = [[2/16, -1/16, 0], [3/16, 1/2, 1/4]];", "k << .125, -.0625, 0,\n .1875, .5, .25;",
          "Mat k = (Mat_<double>(2, 3) << 2, -1, 0,\n 3, 8, 4);\nk /= 16;", "⅛ −¹⁄₁₆ 0\n3⁄16 ½ ¼",
          "6.25 × 10⁻² × [2 -1 0; 3 8 4]",
          R"($$ G_{x} = \frac 1 {16} \cdot \left[ \begin{array}{rrr} \phantom{-}2 & - 1 & 0 \\[2pt]
              3 & \mathbf{8} & 4{,}0 \\ \end{array} \right]. $$)",
          R"(\begin{equation} {1 \over 16} \begin{pmatrix} 2 & 3 \\ -1 & 8 \\ 0 & 4 \end{pmatrix}^{T} \end{equation})",
          R"(1 16 [ 2 − 1 0 3 8 4 ] {\displaystyle {\frac {1}{16}}{\begin{bmatrix}\ \ 2&-1&0\\3&8&4\end{bmatrix}}})"})
        expect_read_as(text, {{2, -1, 0}, {3, 8, 4}}, 16);
    for (const char* text :
         {"[[1/9] * 3] * 3", "matrix(1/9, 3, 3)", "ones(3) / 9", "fill(1/9, 3, 3)", "[1; 1; 1] * [1 1 1] / 9",
          "Mat k = Mat::ones(3, 3, CV_32F) / (float)(3 * 3);", "mat3 k = mat3(1, 1, 1, 1, 1, 1, 1, 1, 1) / 9.0;",
          "float k[9] = float[](1./9, 1./9, 1./9, 1./9, 1./9, 1./9, 1./9, 1./9, 1./9);",
          "1 / 9 1 / 9 1 / 9\n1 / 9 1 / 9 1 / 9\n1 / 9 1 / 9 1 / 9",
          R"(\frac19 \begin{bmatrix}1\\1\\1\end{bmatrix} \begin{bmatrix}1&1&1\end{bmatrix})"})
        expect_read_as(text, {{1, 1, 1}, {1, 1, 1}, {1, 1, 1}}, 9);
    expect_read_as(R"(\begin{bmatrix} -\sqrt{2} & 2\sqrt 2 \end{bmatrix})", {{-std::sqrt(2), std::sqrt(8)}});
}

TEST(MaskNotations, WhatIsNotUnderstoodIsNeverSkipped) {
    for (const auto& [text, word] : {std::pair{"np.array([[1, 2], [3, 4]]) // 2", "arithmetic"},
                                     {"[1//9 1//9 1//9]", "arithmetic"},
                                     {"25 %\t50 %\t25 %", "arithmetic"},
                                     {"np.array([[0.5, 1]], dtype=int)", "cannot hold 0.5"},
                                     {"np.array([[-1, 1]]).astype(np.uint8)", "cannot hold -1"},
                                     {"np.array([1, 2, 3, 4]).reshape(2, 2, order='F')", "order"},
                                     {"reshape([1 2 3 4], 2, 2)", "reshape"},
                                     {"np.array([1, 2, 1]) +1", "beside"},
                                     {"[1, 2] -[3, 4]", "sum"},
                                     {"np.array([1, 2 -1, 3])", "only some"},
                                     {"[[[1, 2], [3, 4]], [[5, 6], [7, 8]]]", "dimensions"},
                                     {"[2, [1, 2]]", "beside"},
                                     {"gx = [1 0 -1]\ngy = [1; 0; -1]", "\"gx\""},
                                     {"scale = 16\nk = [1 2 1]", "\"scale\""},
                                     {"k = np.ones((3, 3))\nk[1, 1] = -8", "part of"},
                                     {"divide by 16\n1 2 1\n2 4 2", "may scale"},
                                     {"Gaussian, 1/16\n1 2 1\n2 4 2", "may scale"},
                                     {"a\t1\t2\nb\t3\t4", "not a number"},
                                     {"kernel: 1 2 1\n2 4 2\n1 2 1", "kernel"},
                                     {"1 2\n3 4\n\n5 6\n7 8", "2 masks"},
                                     {"1,,\n,1,\n,,1", "empty cell"},
                                     {"1\t\t\n\t1\t\n\t\t1", "empty cell"},
                                     {"| 1 | | 1 |\n| 1 | | 1 |", "empty cell"},
                                     {"1\t###\n2\t###", "###"},
                                     {"1 2 /* 3", "closing"},
                                     {"1/4 * 1 2 1", "one weight or all"},
                                     {"1½ 2", "U+00BD"},
                                     {"1 2\n\x96"
                                      "1 2",
                                      "not UTF-8"},
                                     {"3×3 Matrix{Int64}:\n 1 2 1\n 2 4 2", "heading"},
                                     {" Columns 3 through 4\n 1 2", "columns"},
                                     {"\\begin{bmatrix} 1 & \\pi \\end{bmatrix}", "\\pi"},
                                     {"float k[3][3] = {{1}, {2}, {3}};", "declared"},
                                     {"float k[9] = {1, 2, 1};", "declared"}})
        EXPECT_THAT(refusal([mask = text] { read_mask(mask); }), HasSubstr(word)) << text;
}

TEST(MaskNotations, TwoReadingsAndWhatCWouldComputeAreNamed) {
    for (const auto& [text, word] : {std::pair{"0,1,2\n1,2,1\n2,4,2\n1,2,1", "labels or weights"},
                                     {"0,1,2,1\n1,2,4,2\n2,1,2,1", "labels or weights"},
                                     {"0,25\n0,5\n0,25", "0.25"},
                                     {"0,25;0,5;0,25", "0.25"},
                                     {"\\begin{bmatrix} 0,25 & 0,5 \\end{bmatrix}", "comma"},
                                     {"[[1, 2],\n [3, 4]] * 2", "Python repeats"},
                                     {"-0,5\n0\n0,5", "-0.5"},
                                     {"0,1 0,2 0,1\n0,2 0,4 0,2", "decimal marks"},
                                     {"0,0625,0,125,0,0625", "one number or two"},
                                     {"1,024\t2\n3\t4", "1024"},
                                     {"[1, 2, 1] * 3", "Python repeats"},
                                     {"mat3(1, 0, -1, 2, 0, -2, 1, 0, -1)", "columns"},
                                     {"float k[3] = {1/9, 1/9, 1/9};", "C computes 1/9 as 0"},
                                     {"(Mat_<float>(1, 2) << 3/2, 1)", "C computes 3/2 as 1"},
                                     {"int k[] = {0.25, 0.5, 0.25};", "cannot hold"},
                                     {"unsigned char k[] = {-1, 0, 1};", "cannot hold"},
                                     {"Mat k = Mat::ones(3, 3, CV_8U) / 9.0;", "integer type"},
                                     {"int k[] = {001, 010, 001};", "octal"}})
        EXPECT_THAT(refusal([mask = text] { read_mask(mask); }), HasSubstr(word)) << text;
    for (const char* text : {"0,1,2\n-1,0,1\n-2,-1,0", "0 1 2\n1 2 1\n2 4 2\n1 2 1", "1,2\n3,4", "{1/4, 1/2, 1/4}",
                             "3 2 8\n1 2 1\n2 4 2", "np.array([1, 2, 1]).T"})
        EXPECT_TRUE(read_mask(text).is_doubtful) << text;
    for (const char* text : {"1,2,1\n2,4,2\n1,2,1", "1/4 1/2 1/4", "0 1 2; 3 4 5"})
        EXPECT_FALSE(read_mask(text).is_doubtful) << text;
}

}  // namespace
}  // namespace passlens
