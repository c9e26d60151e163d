/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Maths that takes the place of newlib's.  */

#include "library.h"

#pragma omp declare target

#include "common/random.h"

/* These are one instruction on a GPU.  */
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

/* CUDA 13's assembler can overwrite the low word of the result, where it is
   given newlib 4's version inline.  */
double
frexp (double value, int *power)
{
  bool is_tiny = __builtin_fabs (value) < __DBL_MIN__;
  union
  {
    double real;
    uint64_t bits;
  } scaled = { value * (is_tiny ? 0x1p54 : 1) };
  int biased = (int)(scaled.bits >> 52 & 0x7ff);
  int shift = biased == 0 || biased == 0x7ff ? 0 : biased - 1022;
  *power = shift - (is_tiny && biased ? 54 : 0);
  scaled.bits -= (uint64_t)shift << 52;
  return scaled.real;
}

#pragma omp end declare target
