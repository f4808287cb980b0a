#include "ffmpeg/encoding.hpp"

#include "ffmpeg/colours.hpp"

namespace passlens {
namespace {

constexpr int max_standard_rows = 576;
constexpr int jpeg_quantiser = 2;

// By channels, at 8 and at 16 bits.
constexpr AVPixelFormat ffv1_formats[][2] = {{AV_PIX_FMT_GRAY8, AV_PIX_FMT_GRAY16},
                                             {AV_PIX_FMT_YA8, AV_PIX_FMT_GBRAP16},
                                             {AV_PIX_FMT_0RGB32, AV_PIX_FMT_GBRP16},
                                             {AV_PIX_FMT_RGB32, AV_PIX_FMT_GBRAP16}};

/// As much colour as the source has. H.264 can halve it only along an even side.
AVPixelFormat yuv_format(cv::Size size, const AVFrame* source, bool is_jpeg, bool is_deep) {
    int halved = 2;
    if (source) {
        const AVPixFmtDescriptor& format = *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(source->format));
        if (is_yuv(source->format)) halved = format.log2_chroma_w == 0 ? 0 : format.log2_chroma_h == 0 ? 1 : 2;
    }
    if (size.width % 2 != 0 || (halved == 2 && size.height % 2 != 0)) halved = 0;
    constexpr AVPixelFormat formats[][3] = {{AV_PIX_FMT_YUV444P, AV_PIX_FMT_YUV422P, AV_PIX_FMT_YUV420P},
                                            {AV_PIX_FMT_YUV444P10, AV_PIX_FMT_YUV422P10, AV_PIX_FMT_YUV420P10},
                                            {AV_PIX_FMT_YUVJ444P, AV_PIX_FMT_YUVJ422P, AV_PIX_FMT_YUVJ420P}};
    return formats[is_jpeg ? 2 : is_deep ? 1 : 0][halved];
}

void set_colours(AVCodecContext& encoder, const AVFrame* source, std::vector<std::string>& notes) {
    encoder.color_primaries = source ? source->color_primaries : AVCOL_PRI_BT709;
    encoder.color_trc = source ? source->color_trc : AVCOL_TRC_IEC61966_2_1;
    encoder.color_range = AVCOL_RANGE_JPEG;
    if (!is_yuv(encoder.pix_fmt)) {
        if (av_pix_fmt_desc_get(encoder.pix_fmt)->nb_components > 2) encoder.colorspace = AVCOL_SPC_RGB;
        return;
    }
    if (encoder.codec_id == AV_CODEC_ID_MJPEG) {
        encoder.colorspace = AVCOL_SPC_BT470BG;
        if (source && (source->color_primaries == AVCOL_PRI_BT2020 || source->color_trc >= AVCOL_TRC_SMPTE2084))
            notes.emplace_back(".avi cannot say that the video has wide colours or HDR. Use .mkv or .mp4.");
        return;
    }
    const bool was_yuv = source && is_yuv(source->format);
    if (!was_yuv || !is_full_range(*source)) encoder.color_range = AVCOL_RANGE_MPEG;
    encoder.colorspace = was_yuv                                       ? matrix_of(*source)
                         : encoder.color_primaries == AVCOL_PRI_BT2020 ? AVCOL_SPC_BT2020_NCL
                                                                       : AVCOL_SPC_BT709;
    // Players differ on such a video, and each should show the result as it shows the source.
    if (was_yuv && source->colorspace == AVCOL_SPC_UNSPECIFIED && source->height > max_standard_rows) {
        encoder.colorspace = AVCOL_SPC_UNSPECIFIED;
        notes.emplace_back("The video names no colour matrix, and so neither does the result.");
    }
}

void note_losses(const AVCodecContext& encoder, const cv::Mat& image, const AVFrame* source, const std::string& ending,
                 std::vector<std::string>& notes) {
    const auto note = [&](bool applies, std::string_view text) {
        if (applies) notes.push_back(fmt::format("{} {}", ending, text));
    };
    const AVPixFmtDescriptor& format = *av_pix_fmt_desc_get(encoder.pix_fmt);
    const int bits = image.depth() == CV_8U ? 8 : source && bits_of(source->format) > 8 ? bits_of(source->format) : 16;
    note(bits_of(encoder.pix_fmt) < bits,
         fmt::format("holds {} bits a sample, not {}. Use .mkv to keep them.", bits_of(encoder.pix_fmt), bits));
    note(image.channels() % 2 == 0 && format.nb_components % 2 == 1, "holds no alpha. Use .mkv or .mov to keep it.");
    note(image.channels() < 3 && format.nb_components > 2, "holds these gray frames as colour.");
    note(encoder.codec_id == AV_CODEC_ID_H264 && (image.cols % 2 != 0 || image.rows % 2 != 0),
         fmt::format("holds the odd size {}x{} only as {}, which some players cannot show.", image.cols, image.rows,
                     format.name));
    note(is_yuv(encoder.pix_fmt), "is lossy. Use .mkv to keep every pixel.");
}

}  // namespace

AvCodec encoder_for(const cv::Mat& image, const AVFrame* source, const OutputFile& output,
                    std::vector<std::string>& notes) {
    const std::string& ending = output.target().ending;
    const bool is_deep = image.depth() == CV_16U;
    const bool is_png = ending == ".mov" && image.channels() % 2 == 0;
    const char* name = output.is_matroska() ? "ffv1" : output.is_avi() ? "mjpeg" : is_png ? "png" : "libx264";
    const AVCodec* codec = avcodec_find_encoder_by_name(name);
    if (!codec) throw InputError("This FFmpeg has no {} encoder, which {} needs. Use .mkv.", name, ending);
    AvCodec encoder(avcodec_alloc_context3(codec));
    encoder->width = image.cols;
    encoder->height = image.rows;
    encoder->thread_count = 0;
    encoder->max_b_frames = 0;  // With them, MP4 gets the length of a variable frame rate wrong.
    if (output.is_matroska()) {
        encoder->pix_fmt = ffv1_formats[image.channels() - 1][is_deep];
        // Version 3 has checksums and threads, but its slices need some pixels each.
        encoder->level = std::min(image.cols, image.rows) >= 16 ? 3 : 1;
    } else if (is_png) {
        encoder->pix_fmt = is_deep ? AV_PIX_FMT_RGBA64BE : AV_PIX_FMT_RGBA;
    } else {
        encoder->pix_fmt = yuv_format(image.size(), source, output.is_avi(), is_deep && source);
        av_opt_set(encoder.get(), "crf", "16", AV_OPT_SEARCH_CHILDREN);
        av_opt_set(encoder.get(), "preset", "faster", AV_OPT_SEARCH_CHILDREN);
    }
    if (output.is_avi()) {
        encoder->flags |= AV_CODEC_FLAG_QSCALE;
        encoder->global_quality = FF_QP2LAMBDA * jpeg_quantiser;
    }
    set_colours(*encoder, source, notes);
    note_losses(*encoder, image, source, ending, notes);
    return encoder;
}

}  // namespace passlens
