// Every built-in function that Clang's own header declares, called as a kernel would call it.
#include <random>

#include "compile/frontend.hpp"
#include "compile/library.hpp"
#include "compile/opencl_dialect.hpp"
#include "handmade.hpp"

namespace passlens {
namespace {

/// Parts of the declarations of what the replay leaves out, and names as such.
constexpr const char* left_out[] = {"depth_t",      "msaa_", "clk_event_t", "queue_t",   "ndrange_",
                                    "reserve_id_t", "amd_",  "arm_dot",     "mip_levels"};
constexpr size_t overloads_run = 300;

struct Overload {
    std::string declaration, result, name;
    std::vector<std::string> parameters;  ///< Their types.

    bool mentions(std::string_view part) const { return declaration.find(part) != std::string::npos; }
    bool is_left_out() const {
        return std::ranges::any_of(left_out, [&](const char* part) { return mentions(part); }) ||
               (mentions("atomic_half") && (mentions("atomic_store") || mentions("atomic_exchange"))) ||
               (mentions("_block_") && mentions("image2d_t")) ||
               (mentions("_image") && parameters.size() > 3);  // With a level of detail.
    }
};

std::string preprocessed_header(const Source& source) {
    std::vector<std::string> arguments = opencl_dialect(source, Extensions::all).arguments;
    *std::next(std::ranges::find(arguments, "-include")) = "opencl-c.h";
    const std::string command =
        fmt::format("{} -cc1 -E -P -D'__attribute__(x)=' '{}' /dev/null", CLANG_PROGRAM, fmt::join(arguments, "' '"));
    const std::unique_ptr<FILE, int (*)(FILE*)> output(popen(command.c_str(), "r"), pclose);
    std::string text;
    for (int letter = 0; (letter = std::fgetc(output.get())) != EOF;) text += static_cast<char>(letter);
    return text;
}

std::string type_of_parameter(llvm::StringRef parameter) {
    const size_t last = parameter.find_last_of(" *");
    const llvm::StringRef front = parameter.take_front(last + 1).trim();
    const bool is_named = last != llvm::StringRef::npos && !(front.contains("read_") || front.contains("write_")
                                                                 ? !front.contains("image")
                                                                 : front == "const" || front == "unsigned");
    return (is_named ? front : parameter).str();
}

std::vector<Overload> overloads_in(const Source& source) {
    const std::string header = preprocessed_header(source);
    std::vector<Overload> overloads;
    for (llvm::StringRef declaration : llvm::split(header, ';')) {
        for (declaration = declaration.trim(); starts_with(declaration, "#");)
            declaration = declaration.split('\n').second.trim();
        if (declaration.empty() || declaration.back() != ')' || declaration.contains("...") ||
            declaration.contains("typedef"))
            continue;
        const auto [head, list] = declaration.drop_back().split('(');
        const size_t name = head.rtrim().find_last_of(" \n") + 1;
        Overload overload{declaration.str(), head.take_front(name).trim().str(), head.drop_front(name).trim().str()};
        for (const llvm::StringRef parameter : llvm::split(list, ','))
            if (!parameter.trim().empty() && parameter.trim() != "void")
                overload.parameters.push_back(type_of_parameter(parameter.trim()));
        if (!overload.is_left_out()) overloads.push_back(overload);
    }
    return overloads;
}

/// Loads the arguments from `in`, and stores the result in `out`.
std::string call_of(const Overload& overload, std::set<std::string>& images) {
    std::vector<std::string> arguments;
    for (const llvm::StringRef type : overload.parameters) {
        if (type.contains("image")) {
            images.insert(type.str());
            arguments.push_back(replaced(type.str(), " ", "_"));
        } else if (type.contains('*')) {
            const auto* memory = type.contains("local")      ? "shared"
                                 : type.contains("constant") ? "fixed"
                                 : type.contains("global")   ? "out"
                                                             : "own";
            arguments.push_back(fmt::format("({}){}", type.str(), memory));
        } else {
            arguments.push_back(type == "sampler_t" ? "sampler"
                                : type == "event_t" ? "0"
                                                    : fmt::format("*(global {}*)in", type.str()));
        }
    }
    const std::string call = fmt::format("{}({})", overload.name, fmt::join(arguments, ", "));
    return overload.result == "void" || overload.result == "event_t"
               ? call + ";\n"
               : fmt::format("*(global {}*)out = {};\n", overload.result, call);
}

std::string kernel_calling(const std::vector<Overload>& overloads) {
    std::set<std::string> images;
    std::string body;
    for (const Overload& overload : overloads) body += call_of(overload, images);
    std::string parameters;
    for (const std::string& image : images) parameters += fmt::format(", {} {}", image, replaced(image, " ", "_"));
    return fmt::format(
        "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\nconstant long16 fixed[1] = {{0}};\n"
        "kernel void k(global long16* in, global long16* out{}) {{\n"
        "local long16 shared[1]; long16 own[1] = {{0}}; const sampler_t sampler = CLK_FILTER_NEAREST; shared[0] = "
        "0;\n{}}}",
        parameters, body);
}

class OpenClOverloads : public Handmade, public testing::WithParamInterface<std::string> {
protected:
    Source source{"k.cl", "", {"-cl-std=CL" + replaced(GetParam(), "_", "."), "-w"}};
    std::vector<Overload> overloads = overloads_in(source);
};

TEST_P(OpenClOverloads, AllCompileAndLink) {
    ASSERT_GT(overloads.size(), 10'000);
    source.text = kernel_calling(overloads);
    llvm::LLVMContext context;
    context.setDiagnosticHandlerCallBack([](auto, void*) {});
    const Translation translation = translate(source, {}, context);
    ASSERT_TRUE(translation.module) << CompileError(source, translation.inspection).what();
    link_builtins(*translation.module);
    std::vector<std::string> missing;
    for (const llvm::Function& function : *translation.module)
        if (function.isDeclaration() && starts_with(function.getName(), "_Z") &&
            !function.getName().contains("__replay_"))
            missing.push_back(function.getName().str());
    EXPECT_EQ(fmt::format("{}", fmt::join(missing, " ")), "");
}

TEST_P(OpenClOverloads, ASampleRuns) {
    // Images have tests of their own, and a copy that nothing awaits would be at fault.
    std::erase_if(overloads, [](const Overload& each) { return each.mentions("image") || each.mentions("event_t"); });
    std::ranges::shuffle(overloads, std::mt19937(overloads.size()));
    overloads.resize(overloads_run);
    source.text = kernel_calling(overloads);
    recording.programs = {source};
    const int in = add_ints("in", 32, std::vector<int>(32));
    const int out = add_ints("out", 32, std::vector<int>(32));
    issue(recording.add(Launch{.kernel = "k", .global = {1}, .arguments = {buffer(in), buffer(out)}}));
    read_back(out);
    const Replay replay = check();
    EXPECT_EQ(replay.unfinished, "");
    // Zeros are no valid arguments for some.
    for (const Finding& finding : replay.findings)
        EXPECT_EQ(finding.kind, FindingKind::undefined_use) << quoted_line(source, "k.cl", finding.place.line);
}

INSTANTIATE_TEST_SUITE_P(Each, OpenClOverloads, testing::Values("1_2", "2_0", "3_0"),
                         [](const auto& each) { return each.param; });

}  // namespace
}  // namespace passlens
