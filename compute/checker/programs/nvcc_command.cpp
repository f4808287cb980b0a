#include "programs/nvcc_command.hpp"

#include <regex>

#include "base/errors.hpp"

namespace passlens {
namespace {

using Spellings = std::initializer_list<std::string_view>;

bool matches_whole(const std::string& word, const char* pattern) {
    return std::regex_match(word, std::regex(pattern));
}

std::vector<std::string> listed_in(const std::string& value) {
    const std::regex item("[^, ]+");
    return {std::sregex_token_iterator(value.begin(), value.end(), item), {}};
}

class NvccReader {
public:
    explicit NvccReader(const std::vector<std::string>& words) : words_(&words) {}

    NvccCommand read() {
        std::vector<std::string> others;
        for (; index_ < words_->size(); ++index_)
            if (!read_goal() && !read_for_preprocessor() && !read_for_host() && !read_for_linker() && !read_input())
                others.push_back(word());
        command_.device = NvccOptions::of(others);
        if (command_.inputs.empty()) throw InputError("Name the files to build, as in: passlens build blur.cu -o blur");
        return command_;
    }

private:
    const std::string& word() const { return (*words_)[index_]; }
    bool is(Spellings names) const { return std::ranges::count(names, word()) > 0; }

    /// The value follows, or an = does. After one letter it may follow at once.
    bool takes(Spellings names) {
        for (const std::string_view name : names) {
            if (!word().starts_with(name)) continue;
            value_ = word().substr(name.size());
            if (value_.empty()) {
                if (++index_ == words_->size()) throw InputError("The build option \"{}\" needs a value.", name);
                value_ = word();
            } else if (value_.starts_with('=')) {
                value_.erase(0, 1);
            } else if (name.size() > 2 && !value_.starts_with('/')) {
                continue;
            }
            return true;
        }
        return false;
    }

    bool read_goal() {
        using enum NvccCommand::Goal;
        command_.is_relocatable |= is({"-dc", "--device-c"});
        if (is({"-c", "--compile", "-dc", "--device-c", "-dw", "--device-w"}))
            command_.goal = objects;
        else if (is({"-dlink", "--device-link"}))
            command_.goal = device_link;
        else if (is({"-lib", "--lib"}))
            command_.goal = archive;
        else if (takes({"-o", "--output-file"}))
            command_.output = value_;
        else if (takes({"-x", "--x"}))
            command_.all_are_cuda = value_ == "cu";
        else if (takes({"-rdc", "--relocatable-device-code"}))
            command_.is_relocatable = value_ == "true";
        else if (takes({"-default-stream", "--default-stream"}))
            command_.has_stream_per_thread = value_ == "per-thread";
        else
            return takes({"-ccbin", "--compiler-bindir", "-cudart", "--cudart", "-Xcudafe", "-Xfatbin", "-Xnvlink"}) ||
                   is({"-lineinfo", "-link", "--link", "-forward-unknown-to-host-compiler",
                       "-allow-unsupported-compiler", "--keep", "-keep"});
        return true;
    }

    bool add_folders(std::string_view option) {
        for (const std::string& folder : listed_in(value_))
            if (std::error_code ignored; !fs::exists(fs::path(folder) / "cuda_runtime_api.h", ignored))
                command_.for_preprocessor.push_back(fmt::format("{}{}", option, resolved_path(folder).string()));
        return true;
    }

    bool read_for_preprocessor() {
        if (takes({"-I", "--include-path"})) return add_folders("-I");
        if (takes({"-isystem", "--system-include"})) return add_folders("-isystem");
        if (takes({"-include", "--pre-include"}))
            command_.for_preprocessor.push_back("-include" + resolved_path(value_).string());
        else if (takes({"-D", "--define-macro"}))
            command_.for_preprocessor.push_back("-D" + value_);
        else if (takes({"-U", "--undefine-macro"}))
            command_.for_preprocessor.push_back("-U" + value_);
        else
            return false;
        return true;
    }

    void add_for_host(const std::string& option) {
        if (matches_whole(option, "-[DUI].+")) {
            command_.for_preprocessor.push_back(
                option.starts_with("-I") ? "-I" + resolved_path(option.substr(2)).string() : option);
            return;
        }
        // Host code is built with a sanitizer's hooks already, and can have only one's.
        if (option.starts_with("-fsanitize")) return;
        // Clang's warnings are not nvcc's, so they stay off.
        if (!option.starts_with("-W")) command_.for_host.push_back(option);
        if (matches_whole(option, "-Wl,.*|-fopenmp|-shared")) command_.for_linker.push_back(option);
    }

    bool read_for_host() {
        if (takes({"-Xcompiler", "--compiler-options"})) {
            for (const std::string& option : listed_in(value_)) add_for_host(option);
        } else if (const std::string option = word().substr(0, 3); takes({"-MF", "-MT"})) {
            command_.for_host.push_back(option + value_);
        } else if (is({"-Werror", "--Werror"}) && index_ + 1 < words_->size() &&
                   matches_whole((*words_)[index_ + 1], "[a-z][a-z,-]+")) {
            ++index_;
        } else if (matches_whole(word(), "-O[0-3]|-W.+|-f(?!tz|mad).+|-march=.+|-pthread|-shared|-MM?D|-MP")) {
            add_for_host(word());
        } else {
            return false;
        }
        return true;
    }

    bool read_for_linker() {
        if (takes({"-L", "--library-path"})) {
            for (const std::string& folder : listed_in(value_)) command_.for_linker.push_back("-L" + folder);
        } else if (takes({"-l", "--library"})) {
            for (const std::string& name : listed_in(value_))
                if (!matches_whole(
                        name,
                        "cu(da|dart|dadevrt|blas|fft|rand|sparse|solver|dnn|libos).*|npp.*|nv(rtc|ToolsExt|jpeg).*"))
                    command_.for_linker.push_back("-l" + name);
        } else if (takes({"-Xlinker", "--linker-options"})) {
            command_.for_linker.push_back("-Wl," + value_);
        } else {
            return false;
        }
        return true;
    }

    bool read_input() {
        if (word().starts_with('-') ||
            (!NvccCommand::is_source(word()) && !matches_whole(word(), R"(.*\.(o|obj|a|so[.\d]*))")))
            return false;
        command_.inputs.emplace_back(word());
        return true;
    }

    const std::vector<std::string>* words_;
    size_t index_ = 0;
    std::string value_;
    NvccCommand command_;
};

}  // namespace

NvccCommand NvccCommand::of(const std::vector<std::string>& words) {
    return NvccReader(words).read();
}

bool NvccCommand::is_source(const fs::path& input) {
    return matches_whole(input.extension(), R"(\.(cu|c|cc|cpp|cxx))");
}

bool NvccCommand::is_cuda(const fs::path& input) const {
    return input.extension() == ".cu" || (all_are_cuda && is_source(input));
}

}  // namespace passlens
