# The directive parser survives random input under ASan and UBSan.
# FUZZ_SEED and FUZZ_COUNT choose another or a longer run.

parser=$top_srcdir/plugin/directives
$CC -O1 -g -D_GNU_SOURCE -fsanitize=address,undefined -fno-sanitize-recover=all \
  -I"$top_srcdir/plugin" "$srcdir/support/fuzz.c" "$parser/check.c" \
  "$parser/directive.c" "$parser/grammar.c" \
  "$parser/parse.c" "$parser/scan.c" \
  -I"$top_srcdir" -I"$top_srcdir/libgomp-ext" \
  "$top_srcdir/common/allocation.c" -o fuzz
./fuzz "${FUZZ_SEED:-1}" "${FUZZ_COUNT:-500000}"

# SPDX-License-Identifier: GPL-3.0-or-later
