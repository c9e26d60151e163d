# Whole random programs print what they print without the plugin.

. "$top_srcdir/testsuite/lib/script.sh"
require python3
python3 -B "$srcdir/support/compare.py" --build "$builddir" --least-share 0.5 \
  --seeds $(seq 0 99) 7108171 8200352

# SPDX-License-Identifier: GPL-3.0-or-later
