# Names with spaces and shell characters stay names, however source arrives.

. "$top_srcdir/testsuite/lib/script.sh"

name='a b;$(false)&'\''.c'
cp "$srcdir/support/scale.c" "$name"
$CC $ACC -c "$srcdir/support/main.c"
for flags in -pipe -save-temps; do
  $CC $ACC $flags main.o "$name" -lm -o program
  ACC_DEVICE_TYPE=sim ./program
done
$CC $ACC main.o -x c - -lm -o piped < "$name"
run_everywhere piped

# SPDX-License-Identifier: GPL-3.0-or-later
