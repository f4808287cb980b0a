#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QSettings>
#include <QSpinBox>
#include <QTabBar>
#include <QTimer>

#include "images/image_reader.hpp"
#include "images/image_writer.hpp"
#include "qt/window_fixture.hpp"
#include "support/luminance_oracle.hpp"
#include "system/text_file.hpp"
#include "widgets/code_view.hpp"

namespace passlens {
namespace {

class Outputs : public Window {
protected:
    void SetUp() override {
        Window::SetUp();
        QSettings().clear();
        open_image(image);
    }

    void use(const std::string& mask, bool luminance_only = false) {
        window.session().edit([&](Document& document) {
            document.project.stages = {stage_from(mask)};
            document.project.luminance_only = luminance_only;
        });
        settle();
    }

    /// Gives the file dialog this name, and leaves the question that follows to `respond`.
    void save_with(const QString& action, const std::string& name, const std::function<void(QDialog&)>& respond) {
        QTimer watch;
        QObject::connect(&watch, &QTimer::timeout, [&] {
            auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
            if (dialog && dialog->objectName() == "quality dialog") respond(*dialog);
        });
        watch.start(1);
        reply_to([&] { trigger(action); }, scratch / name);
    }

    cv::Mat written_at(const std::string& name, Quality quality) const {
        write_image(scratch / name, {image}, quality);
        return read_image(scratch / name).pixels;
    }

    cv::Mat image = noise(40, 30, CV_8UC3);
};

TEST_F(Outputs, LuminanceIsShownAndSavedInColour) {
    use("sharpen", true);
    const cv::Mat wanted = luminance_oracle(image, {stage_from("sharpen")});
    EXPECT_TRUE(same_pixels(on_screen(1), wanted, 1));
    reply_to([&] { window.files().ask_to_save_result(); }, scratch / "out.png");
    EXPECT_TRUE(same_pixels(read_image(scratch / "out.png").pixels, wanted));
    EXPECT_EQ(window.session().results().thumbnails.at(1).channels(), 3);
}

TEST_F(Outputs, ExportShowsTheCodeThatItCopiesAndSaves) {
    use("box:9");
    trigger("Export as code…");
    EXPECT_THAT(text_of("export reasons"), HasSubstr("18 products in place of 81"));
    EXPECT_EQ(find<QTabBar>("exported files")->tabText(0), "separable.cl");
    EXPECT_THAT(find<CodeView>("exported code")->text(), HasSubstr("kernel void along_rows"));
    find<QTabBar>("exported files")->setCurrentIndex(4);
    EXPECT_THAT(find<CodeView>("exported code")->text(), HasSubstr(".method = SEPARABLE"));

    choose("export target", "NumPy and SciPy");
    const std::string shown = find<CodeView>("exported code")->text();
    EXPECT_THAT(shown, HasSubstr("size=(9, 9)"));
    auto* const copy = find<QDialog>("export")->findChild<QPushButton*>("Copy");
    copy->click();
    EXPECT_EQ(QApplication::clipboard()->text().toStdString(), shown);
    reply_to([&] { find<QPushButton>("Save to a folder…")->click(); }, scratch / "code");
    EXPECT_EQ(read_text_file(scratch / "code/image_filter.py", "file"), shown);
    EXPECT_EQ(QApplication::activeModalWidget(), nullptr);
}

TEST_F(Outputs, AQualityIsAskedForAndRemembered) {
    use("1");
    save_with("Save this frame…", "a.jpg", [](QDialog& dialog) {
        EXPECT_EQ(dialog.findChild<QSpinBox*>()->value(), 95);
        dialog.findChild<QSpinBox*>()->setValue(40);
        dialog.accept();
    });
    EXPECT_TRUE(same_pixels(read_image(scratch / "a.jpg").pixels, written_at("forty.jpg", 40)));
    save_with("Save result…", "b.jpeg", [](QDialog& dialog) { dialog.accept(); });
    EXPECT_TRUE(same_pixels(read_image(scratch / "b.jpeg").pixels, written_at("forty.jpg", 40)));
    save_with("Save contact sheet…", "c.jpg", [](QDialog& dialog) { dialog.reject(); });
    EXPECT_FALSE(fs::exists(scratch / "c.jpg"));
}

TEST_F(Outputs, AWebPIsLosslessUntilThatIsTurnedOff) {
    use("1");
    save_with("Save this frame…", "a.webp", [](QDialog& dialog) { dialog.accept(); });
    EXPECT_TRUE(same_pixels(read_image(scratch / "a.webp").pixels, image));
    save_with("Save this frame…", "b.webp", [](QDialog& dialog) {
        dialog.findChild<QCheckBox*>()->click();
        dialog.accept();
    });
    EXPECT_TRUE(same_pixels(read_image(scratch / "b.webp").pixels, written_at("lossy.webp", 95)));
}

}  // namespace
}  // namespace passlens
