# Random nests give the plain program's answers.  Without its thresholds the
# scheduler uses tiles, rows and fusion on nests as small as these.

. "$top_srcdir/testsuite/lib/script.sh"
require python3
compare ()
{
  python3 -B "$srcdir/support/compare.py" --build "$builddir" --nests --optimise 2 "$@"
}
compare --first 0 --count 40 --least-share 0.5
compare --first 40 --count 40 --least-share 0.5 --disable thresholds
compare --devices sim --first 2000000 --count 12 --disable thresholds

# Updates by one iteration alone, rows that may be one, branches in tiles, an
# overlap in the last row of a table, one scalar in two constructs, a
# temporary in a loop that ends in a branch, an index that one nest leaves
# for the next, and a search in a strided inner loop.
compare --devices sim --disable thresholds --seeds 30244 30282 101239 108236 \
  108623 500313 550335 550711 701402 703395 703912 902927

# SPDX-License-Identifier: GPL-3.0-or-later
