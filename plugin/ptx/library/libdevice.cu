/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* NVIDIA's maths functions, under the names by which ptx/libraries.c looks for
   them.  nvcc turns this into PTX on the user's own machine.  */

#define DEFINE(RESULT, NAME, PARAMETERS, ARGUMENTS)                            \
  extern "C" __device__ RESULT cuda_##NAME PARAMETERS { return NAME ARGUMENTS; }

/* The double and the float version.  REAL stands for the type.  */
#define DEFINE_BOTH(RESULT, NAME, PARAMETERS, ARGUMENTS)                       \
  namespace with_double                                                        \
  {                                                                            \
  using REAL = double;                                                         \
  DEFINE (RESULT, NAME, PARAMETERS, ARGUMENTS)                                 \
  }                                                                            \
  namespace with_float                                                         \
  {                                                                            \
  using REAL = float;                                                          \
  DEFINE (RESULT, NAME##f, PARAMETERS, ARGUMENTS)                              \
  }

#define UNARY(NAME) DEFINE_BOTH (REAL, NAME, (REAL value), (value))
#define BINARY(NAME)                                                           \
  DEFINE_BOTH (REAL, NAME, (REAL left, REAL right), (left, right))

/* clang-format off */
UNARY (acos) UNARY (acosh) UNARY (asin) UNARY (asinh) UNARY (atan)
UNARY (atanh) UNARY (cbrt) UNARY (ceil) UNARY (cos) UNARY (cosh) UNARY (erf)
UNARY (erfc) UNARY (exp) UNARY (exp10) UNARY (exp2) UNARY (expm1) UNARY (floor)
UNARY (j0) UNARY (j1) UNARY (lgamma) UNARY (log) UNARY (log10) UNARY (log1p)
UNARY (log2) UNARY (logb) UNARY (nearbyint) UNARY (rint) UNARY (round)
UNARY (sin) UNARY (sinh) UNARY (sqrt) UNARY (tan) UNARY (tanh) UNARY (tgamma)
UNARY (trunc) UNARY (y0) UNARY (y1)

BINARY (atan2) BINARY (fdim) BINARY (fmod) BINARY (hypot) BINARY (nextafter)
BINARY (pow) BINARY (remainder)

DEFINE_BOTH (long, lround, (REAL value), (value))
DEFINE_BOTH (long long, llround, (REAL value), (value))
DEFINE_BOTH (long, lrint, (REAL value), (value))
DEFINE_BOTH (long long, llrint, (REAL value), (value))
DEFINE_BOTH (int, ilogb, (REAL value), (value))
DEFINE_BOTH (REAL, jn, (int order, REAL value), (order, value))
DEFINE_BOTH (REAL, yn, (int order, REAL value), (order, value))
DEFINE_BOTH (REAL, ldexp, (REAL value, int power), (value, power))
DEFINE_BOTH (REAL, scalbn, (REAL value, int power), (value, power))
DEFINE_BOTH (REAL, frexp, (REAL value, int *power), (value, power))
DEFINE_BOTH (REAL, modf, (REAL value, REAL *whole), (value, whole))
DEFINE_BOTH (void, sincos, (REAL angle, REAL *sine, REAL *cosine),
             (angle, sine, cosine))
    /* clang-format on */
