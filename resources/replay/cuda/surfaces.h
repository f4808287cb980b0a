// Surface objects, whose x counts bytes, and the kinds of texture that the replay lacks.
#pragma once

enum cudaSurfaceBoundaryMode { cudaBoundaryModeZero, cudaBoundaryModeClamp, cudaBoundaryModeTrap };

// Whether there is such a place. A surface stands at its buffer's address, and `offset` counts from there.
__DEVICE bool __find_on_surface(cudaSurfaceObject_t surface, int bytes, int x, int y, int z, cudaSurfaceBoundaryMode mode, long& offset) {
    const int row = __replay_surface_info(surface, __SURFACE_ROW_BYTES), rows = __replay_surface_info(surface, __SURFACE_ROWS),
              layers = __replay_surface_info(surface, __SURFACE_LAYERS);
    if (x % bytes != 0) __breach(__SURFACE_OFFSET, x, bytes);
    x -= x % bytes;
    if (mode == cudaBoundaryModeClamp) x = max(min(x, row - bytes), 0), y = max(min(y, rows - 1), 0), z = max(min(z, layers - 1), 0);
    offset = (long(z) * rows + y) * __replay_surface_info(surface, __SURFACE_PITCH) + x;
    if (x >= 0 && x <= row - bytes && y >= 0 && y < rows && z >= 0 && z < layers) return true;
    if (mode == cudaBoundaryModeTrap) __breach(__OUTSIDE_SURFACE, x, y, z);
    return false;
}

#define __SURFACE(name, y, z, ...)                                                                                   \
    template <typename _T>                                                                                           \
    __DEVICE _T name##read(cudaSurfaceObject_t surface, __VA_ARGS__, cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) { \
        long offset;                                                                                                 \
        return __find_on_surface(surface, sizeof(_T), x, y, z, mode, offset) ? *(const _T*)((char*)surface + offset) : _T(); \
    }                                                                                                                \
    template <typename _T>                                                                                           \
    __DEVICE void name##read(_T* to, cudaSurfaceObject_t surface, __VA_ARGS__, cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) { \
        *to = name##read<_T>(surface, __COORDINATES_OF_##name, mode);                                                \
    }                                                                                                                \
    template <typename _T>                                                                                           \
    __DEVICE void name##write(_T value, cudaSurfaceObject_t surface, __VA_ARGS__, cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) { \
        long offset;                                                                                                 \
        if (__find_on_surface(surface, sizeof(_T), x, y, z, mode, offset)) *(_T*)((char*)surface + offset) = value;  \
    }
#define __COORDINATES_OF_surf1D x
#define __COORDINATES_OF_surf2D x, y
#define __COORDINATES_OF_surf3D x, y, z
#define __COORDINATES_OF_surf1DLayered x, z
#define __COORDINATES_OF_surf2DLayered x, y, z
__SURFACE(surf1D, 0, 0, int x)
__SURFACE(surf2D, y, 0, int x, int y)
__SURFACE(surf3D, y, z, int x, int y, int z)
__SURFACE(surf1DLayered, 0, z, int x, int z)
__SURFACE(surf2DLayered, y, z, int x, int y, int z)

// Declared and never defined, so that the replay names them as unsupported.
#define __LACKED_FETCH(name) template <typename _T = void, typename... _Arguments> __device__ _T name(_Arguments...);
#define __LACKED_LEVELS(name) __LACKED_FETCH(name##Lod) __LACKED_FETCH(name##Grad)
__LACKED_LEVELS(tex1D) __LACKED_LEVELS(tex2D) __LACKED_LEVELS(tex3D) __LACKED_LEVELS(tex1DLayered) __LACKED_LEVELS(tex2DLayered)
__LACKED_LEVELS(texCubemap) __LACKED_LEVELS(texCubemapLayered) __LACKED_FETCH(texCubemap) __LACKED_FETCH(texCubemapLayered)
__LACKED_FETCH(tex2Dgather) __LACKED_FETCH(surfCubemapread) __LACKED_FETCH(surfCubemapwrite)
__LACKED_FETCH(surfCubemapLayeredread) __LACKED_FETCH(surfCubemapLayeredwrite)
