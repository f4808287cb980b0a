passlens_library(canvas PUBLIC live PRIVATE PkgConfig::epoxy)

passlens_library(lessons PUBLIC canvas PRIVATE tomlplusplus::tomlplusplus)
file(GLOB lessons CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/resources/lessons ${PROJECT_SOURCE_DIR}/resources/lessons/*.lesson)
list(JOIN lessons " " lessons)
target_compile_definitions(lessons PRIVATE BUILT_IN_LESSONS="${lessons}")

passlens_library(qt PUBLIC lessons Qt6::Widgets Qt6::OpenGLWidgets PRECOMPILE <QtWidgets>)
set_target_properties(qt PROPERTIES AUTOMOC ON)
target_compile_definitions(qt PUBLIC QT_NO_KEYWORDS)

passlens_library(presenter PUBLIC lessons PRIVATE PkgConfig::imgui PkgConfig::epoxy PRECOMPILE <imgui.h> <device/opencl.hpp>)
