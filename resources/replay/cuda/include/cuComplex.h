// Complex numbers.
#pragma once

#define __COMPLEX(type, real, suffix)                                                                       \
    typedef real##2 type;                                                                                   \
    __API type make_##type(real x, real y) { return {x, y}; }                                               \
    __API real cuCreal##suffix(type a) { return a.x; }                                                      \
    __API real cuCimag##suffix(type a) { return a.y; }                                                      \
    __API type cuConj##suffix(type a) { return {a.x, -a.y}; }                                               \
    __API type cuCadd##suffix(type a, type b) { return {a.x + b.x, a.y + b.y}; }                            \
    __API type cuCsub##suffix(type a, type b) { return {a.x - b.x, a.y - b.y}; }                            \
    __API type cuCmul##suffix(type a, type b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; }    \
    __API type cuCfma##suffix(type a, type b, type c) { return cuCadd##suffix(cuCmul##suffix(a, b), c); }   \
    __DEVICE real cuCabs##suffix(type a) { return hypot(a.x, a.y); }                                        \
    __DEVICE type cuCdiv##suffix(type a, type b) {                                                          \
        const real size = cuCabs##suffix(b);                                                                \
        return cuCmul##suffix({a.x / size, a.y / size}, {b.x / size, -b.y / size});                         \
    }
__COMPLEX(cuFloatComplex, float, f)
__COMPLEX(cuDoubleComplex, double, )

typedef cuFloatComplex cuComplex;
__API cuComplex make_cuComplex(float x, float y) { return {x, y}; }
__API cuDoubleComplex cuComplexFloatToDouble(cuComplex a) { return {a.x, a.y}; }
__API cuComplex cuComplexDoubleToFloat(cuDoubleComplex a) { return {float(a.x), float(a.y)}; }
