/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The head of a work of bench/harness/variants.py, where KIND gives its sizes.
   It reads A, B and KEYS, whose values are below N, and writes OUT.  */

#include <math.h>

#define WORK(name, type, kind)                                                 \
  void name (int n, int m, type *restrict out, const type *restrict a,         \
             const type *restrict b, const int *restrict keys)
