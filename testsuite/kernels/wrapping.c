/* Unsigned arithmetic that wraps gives the host's counts and subscripts.  */
/* clang-format off */

#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define COUNT 256

/* The loop gives what it does on the host.  */
#define SAME(construct, ...)                                 \
  {                                                          \
    int wanted[COUNT] = { 0 }, *out = wanted;                \
    __VA_ARGS__;                                             \
    out = memset (results, 0, sizeof wanted);                \
    _Pragma (construct) __VA_ARGS__;                         \
    assert (memcmp (wanted, results, sizeof wanted) == 0);   \
  }

/* Each loop is meant to stand twice.
   NOLINTBEGIN(bugprone-macro-repeated-side-effects) */
__attribute__ ((noipa)) static void
check (int *results, const int *in, size_t n, size_t zero, size_t none, int down, int end)
{
  SAME ("acc parallel loop", for (size_t i = 0; i < n; i++) out[i] = in[(i - 1) % n]) /* { dg-parallel } */
  SAME ("acc parallel loop", for (size_t i = 0; i < n; i++) out[i] = in[i - 1 < n - 1 ? i - 1 : n - 1]) /* { dg-parallel } */
  SAME ("acc parallel loop", for (size_t i = 0; i < n; i++) out[i] = in[i * 0x9e3779b97f4a7c15 % (n - 6)]) /* { dg-parallel } */
  SAME ("acc kernels", for (size_t i = 0; i < n; i++) out[i] = in[(i + 1) % n]) /* { dg-parallel } */
  SAME ("acc kernels", for (size_t i = 0; i < n; i++) if (i < none) out[i] = in[i]) /* { dg-parallel } */
  SAME ("acc kernels", for (size_t i = zero - 1; i < n - 1; i++) out[i + 1] = 1)
  SAME ("acc kernels", for (size_t i = n - 1; i < n; i -= zero + 2) out[i] = 1)
  SAME ("acc kernels", for (int i = 200; i < end; i += down) out[i] = 1)
  SAME ("acc kernels", for (unsigned char i = 200; i != end; i++) out[i] = 1)
  SAME ("acc parallel loop", for (size_t i = 0; i < n; i++) for (size_t j = i - 2; j < i; j++) out[i] += in[j + 2]) /* { dg-parallel } */
  SAME ("acc kernels", for (size_t i = 0; i < n; i++) for (size_t j = i - (zero + 3) + 1; j < i + 1; j++) out[i] += in[j + 2]) /* { dg-parallel } */
  SAME ("acc kernels", for (int i = 0; i < end; i++) for (size_t j = i - 2; j < i + 2; j++) out[i] += in[j + 2]) /* { dg-parallel } */
}
/* NOLINTEND(bugprone-macro-repeated-side-effects) */

int
main (void)
{
  int *in = malloc ((COUNT + 2) * sizeof *in);
  for (int index = 0; index < COUNT + 2; index++)
    in[index] = 3 * index + 1;
  check (malloc (COUNT * sizeof (int)), in, COUNT, 0, SIZE_MAX, -1, 100);
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
