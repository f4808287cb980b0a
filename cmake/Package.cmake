set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_CONTACT "The passlens contributors")
set(CPACK_PACKAGE_DESCRIPTION
"passlens shows what every pass of a convolution does on an OpenCL device, and
compares the device with the CPU. It replays OpenCL and CUDA kernels with every
memory access checked, to show which pixel read stale data, at which line, and
why. It has a window and a command line, and needs no GPU.")
# Naming the component spares the manifest of a real installation, which may belong to root.
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} passlens Unspecified /)
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is opened at run time, which dpkg-shlibdeps cannot see.
string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS
       "pocl-opencl-icd | opencl-icd"
       libclang-common-${LLVM_MAJOR}-dev libclc-${LLVM_MAJOR}
       qt6-qpa-plugins libgl1 libegl1 libgl1-mesa-dri hicolor-icon-theme
       fonts-dejavu-core fonts-inter fonts-jetbrains-mono fonts-material-design-icons-iconfont)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "pocl-opencl-icd, clang-${LLVM_MAJOR}")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS bash-completion)

include(CPack)
