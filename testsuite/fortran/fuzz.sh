# The Fortran rewriter survives damaged source, under ASan and UBSan.
$CC -std=gnu11 -D_GNU_SOURCE -g -fsanitize=address,undefined \
  -fno-sanitize-recover=all -I"$top_srcdir/plugin" "$srcdir/support/fuzz.c" \
  "$top_srcdir"/plugin/directives/fortran-*.c \
  "$top_srcdir"/plugin/directives/check.c \
  "$top_srcdir"/plugin/directives/directive.c \
  "$top_srcdir"/plugin/directives/grammar.c \
  -I"$top_srcdir" -I"$top_srcdir/libgomp-ext" \
  "$top_srcdir"/common/allocation.c \
  "$top_srcdir"/plugin/directives/parse.c \
  "$top_srcdir"/plugin/directives/scan.c -o fuzz
./fuzz "${FUZZ_SEED:-1}" "${FUZZ_COUNT:-4000}" "$srcdir"/*.[fF] "$srcdir"/*.[fF]90

# SPDX-License-Identifier: GPL-3.0-or-later
