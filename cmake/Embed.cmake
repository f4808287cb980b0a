# Run as a script: writes OUTPUT, a C++ FUNCTION that looks up the FILES below ROOT.
set(table "")
foreach(name IN LISTS FILES)
    file(READ ${ROOT}/${name} bytes HEX)
    string(LENGTH "${bytes}" digits)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    string(APPEND table "        {\"${name}\", {\"${bytes}\", ${digits} / 2}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include <map>
#include <string_view>
namespace passlens {
std::string_view ${FUNCTION}(std::string_view path) {
    static const std::map<std::string_view, std::string_view> files{\n${table}    };
    return files.at(path);
}
}\n")
