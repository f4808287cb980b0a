#include "form/launch_form.hpp"

#include "support/kernels.hpp"

namespace passlens {
namespace {

class LaunchForm : public Kernels {
protected:
    /// "key: reason" for each row that is marked when binding refuses the second launch or the second buffer.
    std::string marked(const std::string& launch, const std::string& buffer = "{}", const std::string& more = "") {
        const std::string source = "kernel void k(global uchar* a, uchar n) {}";
        const std::string good = "name = 'k', global = [8], args = ['a', 1]";
        const std::string project =
            fmt::format("result = 'a'\n{}\nbuffers.a = {{}}\nbuffers.b = {}\nlaunch = [{{ {} }}, {{ {} }}]", more,
                        buffer, good, launch.empty() ? good : "name = 'k', " + launch);
        const Inspection kernels =
            bind(source, fmt::format("result = 'a'\nbuffers.a = {{}}\nlaunch = [{{ {} }}]", good)).inspection;
        LaunchTrouble trouble;
        try {
            bind(source, project);
        } catch (const SettingError& error) {
            trouble = {true, error.mistake()};
        }
        std::string text;
        for (const FormRow& row : launch_form(*document_of(source, project).project.kernel, {}, kernels,
                                              Formulas(Shape::of(image), stages), trouble))
            if (row.is_mistake) text += row.key + ": " + row.value + "\n";
        return text;
    }
};

TEST_F(LaunchForm, AMistakeIsShownOnItsOwnRow) {
    using testing::StartsWith;
    EXPECT_EQ(marked(""), "");
    EXPECT_EQ(marked("global = [8], args = ['a', 256]"), "Launch 2/2. n: \"256\" is 256, which u8 cannot hold.\n");
    EXPECT_EQ(marked("global = [8], local = [2, 2], args = ['a', 1]"),
              "Launch 2/local: local must have as many sizes as global.\n");
    EXPECT_EQ(marked("global = [8], swap = ['a', 'c'], args = ['a', 1]"),
              "Launch 2/swap: There is no buffer \"c\". The buffers are: a, b.\n");
    EXPECT_THAT(marked("global = [8], local = [3], args = ['a', 1]"), StartsWith("Launch 2: "));
    EXPECT_THAT(marked("", "{ pitch = 1 }"), StartsWith("Buffer b: The pitch is 1 bytes"));
    EXPECT_THAT(marked("", "{ fill = 'image', upload = { host_origin = [0, 9] } }"),
                StartsWith("Buffer b/upload: The copy would end"));
    EXPECT_THAT(marked("", "{}", "readback = { host_pitch = 1 }"),
                StartsWith("Result and build/read-back: The host pitch"));
    EXPECT_THAT(marked("", "{}", "options = '-DN={widht}'"), StartsWith("Result and build/options: "));
}

TEST_F(LaunchForm, APitchThatIsNotYetKnownIsNoMistake) {
    EXPECT_EQ(marked("global = [8], args = ['a', 'b_pitch']"), "");
}

}  // namespace
}  // namespace passlens
