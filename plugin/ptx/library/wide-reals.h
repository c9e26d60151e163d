/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* long double and real(16) in software, since a GPU has neither.  A value is
   its bits, laid out as on the host.  Results are rounded to nearest.  */

#ifndef ACCPLUG_PTX_LIBRARY_WIDE_REALS_H
#define ACCPLUG_PTX_LIBRARY_WIDE_REALS_H

typedef unsigned __int128 real_bits;

/* A format of reals is named by its bits of precision.  */
enum real_kind
{
  KIND_SIGNED = 0, /* 128-bit integers, for conversions alone.  */
  KIND_UNSIGNED = 1,
  KIND_FLOAT = 24,
  KIND_DOUBLE = 53,
  KIND_X87 = 64,
  KIND_QUAD = 113
};

enum real_order
{
  ORDER_LESS = 1,
  ORDER_EQUAL = 2,
  ORDER_GREATER = 4,
  ORDER_NONE = 8
};

real_bits __accplug_real_add (int kind, real_bits left, real_bits right);
real_bits __accplug_real_multiply (int kind, real_bits left, real_bits right);
real_bits __accplug_real_divide (int kind, real_bits left, real_bits right);
real_bits __accplug_real_min (int kind, real_bits left, real_bits right);
real_bits __accplug_real_max (int kind, real_bits left, real_bits right);
real_bits __accplug_real_sqrt (int kind, real_bits value);
real_bits __accplug_real_convert (int kind, real_bits value, int result_kind);
int __accplug_real_compare (int kind, real_bits left, real_bits right);

#endif
