/* clang-format off */ /* Every way of writing a directive gives the same region, and no warning.  */
/* { dg-options "-std=c99 -Wall -Wextra -pedantic -Wshadow" } */
/* { dg-all-parallel } */

#include <assert.h>
#include <openacc.h>

#define N 1000
#define LEVELS gang vector
#define ALL(array) array[0:N]
#define STRING(text) #text
#define ACC(text) _Pragma (STRING (acc text))
#define EACH(index) ACC (parallel loop present (ALL (a))) \
  for (int index = 0; index < N; index++)
#define TWICE(statement) statement statement
#define ONCE(statement) statement

#include "support/scale.h"

#if _OPENACC != 202506
#error "_OPENACC is not that of OpenACC 3.4"
#endif

enum { DEPTH = 2 };
static double a[N];

int
main (void)
{
  register int i;
#pragma acc init
#pragma acc set device_num(N - N)
  # pragma	acc data /* A comment.  */ pcopy(ALL(a)), \
    copyin(N, DEPTH) ;
  {
    assert (acc_is_present (a, sizeof a));
    EACH (j) a[j] = j;
#pragma acc compare(ALL(a))
    _Pragma ("acc parallel loop private(i)") for (i = 0; i < N; i++) a[i] += 1;
    TWICE (EACH (k) a[k] += 1;)
    ONCE (
#pragma acc parallel loop LEVELS /* { dg-warning "not portable" } */
      for (i = 0; i < N; i++)
        a[i] += N / N;
    )
    if (a[0] >= 0)
#pragma acc parallel loop collapse(DEPTH) device_type(radeon) num_gangs(undeclared)
      for (int row = 0; row < 10; row++)
        for (int column = 0; column < N / 10; column++)
#pragma acc cache(a[row:1])
          a[row * (N / 10) + column] += 1;
    else
      assert (0);
#if 0
#pragma acc nonsense(
#endif
    _Pragma ("GCC diagnostic push") _Pragma ("GCC diagnostic pop")
    scale (a, N);
  }
  for (i = 0; i < N; i++)
    assert (a[i] == 2 * (i + 5));
  assert (__LINE__ == 62);
#pragma acc shutdown
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
