/* A real that shares its bits with an integer reaches the GPU's instructions.  */
/* { dg-all-parallel } */

#include <assert.h>
#include <math.h>

enum
{
  SIZE = 100
};

#define CHECK(real, integer, larger)                                         \
  {                                                                          \
    union bits                                                               \
    {                                                                        \
      real value;                                                            \
      integer word;                                                          \
    } three = { 3 };                                                         \
    integer words[SIZE], results[SIZE];                                      \
    real total = 0, inverted[SIZE];                                          \
    for (int i = 0; i < SIZE; i++)                                           \
      words[i] = three.word, inverted[i] = 4;                                \
    _Pragma ("acc parallel loop copy(total)") for (int i = 0; i < SIZE; i++) \
    {                                                                        \
      union bits given = { .word = words[i] + (words[i] & 1) };              \
      union bits result = { larger (given.value, i) };                       \
      results[i] = result.word ^ given.word;                                 \
      _Pragma ("acc atomic")                                                 \
          total                                                              \
          += given.value;                                                    \
      _Pragma ("acc atomic")                                                 \
          inverted[i]                                                        \
          = 1 / inverted[i];                                                 \
    }                                                                        \
    assert (total == 3 * SIZE && inverted[7] == 0.25);                       \
    assert (results[2] == 0 && results[4] != 0);                             \
  }

int
main (void)
{
  CHECK (float, unsigned, fmaxf)
  CHECK (double, unsigned long, fmax)
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
