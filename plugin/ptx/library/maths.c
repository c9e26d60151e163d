/* Maths that is one instruction on a GPU, but a call in newlib.  */

#include "library.h"

#pragma omp declare target

#define DEFINE_INSTRUCTION(NAME, TYPE, INSTRUCTION)                            \
  TYPE NAME (TYPE left, TYPE right)                                            \
  {                                                                            \
    TYPE result;                                                               \
    __asm__(INSTRUCTION " %0, %1, %2;"                                         \
            : "=r"(result)                                                     \
            : "r"(left), "r"(right));                                          \
    return result;                                                             \
  }

DEFINE_INSTRUCTION (fmin, double, "min.f64")
DEFINE_INSTRUCTION (fmax, double, "max.f64")
DEFINE_INSTRUCTION (fminf, float, "min.f32")
DEFINE_INSTRUCTION (fmaxf, float, "max.f32")

#pragma omp end declare target
