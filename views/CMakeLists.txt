passlens_library(canvas PUBLIC live PRIVATE PkgConfig::epoxy)

passlens_library(qt PUBLIC canvas Qt6::Widgets Qt6::OpenGLWidgets PRECOMPILE <QtWidgets>)
set_target_properties(qt PROPERTIES AUTOMOC ON)
target_compile_definitions(qt PUBLIC QT_NO_KEYWORDS)
