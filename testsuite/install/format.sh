# The runtime still has all that objects of each format rely on, and refuses each
# kind of record of a later format, or of one that was never released.

. "$top_srcdir/testsuite/lib/script.sh"

nm -D --defined-only "$builddir/libgomp-ext.so.1" > exported
for name in $(sed -n 's/^function //p' "$srcdir/support/formats.txt"); do
  grep -q " accplug_$name@@*ACCPLUG_1.[0-9]$" exported || fail "no accplug_$name"
done

awk '
  function require(expression, value) {
    print "_Static_assert (" expression " == " value ", \"" expression "\");"
  }
  $1 == "constant" || $1 == "struct" {
    type = "struct accplug_" $2
    for (field = 2; field <= NF; field++)
      if (split ($field, pair, "=") < 2)
        continue
      else if ($1 == "constant")
        require("ACCPLUG_" pair[1], pair[2])
      else if (pair[1] == "sizeof")
        require("sizeof (" type ")", 8 * pair[2])
      else
        require("__builtin_offsetof (" type ", " pair[1] ")", 8 * pair[2])
  }' "$srcdir/support/formats.txt" > layouts.c
test -s layouts.c
$CC -fsyntax-only $(printf -- '-include %s ' abi-calls.h abi-channel.h abi-data.h \
  abi-declare.h abi-extents.h abi-image.h abi-overrides.h abi-paths.h \
  abi-spans.h) \
  -I"$top_srcdir" -I"$top_srcdir/common" layouts.c

cat > program.c <<'END'
int factor = 3, table[100];
#pragma acc declare copyin(factor)

#pragma acc routine seq
int scaled (int value);

int
main (void)
{
#pragma acc parallel loop copyout(table)
  for (int index = 0; index < 100; index++)
    table[index] = scaled (index);
  return table[99] != 297;
}
END
cat > routine.c <<'END'
extern int factor;

#pragma acc routine seq
int scaled (int value) { return factor * value; }
END
$CC $ACC -S program.c routine.c
$CC -fopenacc program.s routine.s -o program
run_everywhere program

# Each record starts with its format.  refused FORMAT MESSAGE
refused ()
{
  for record in accplug_region accplug_directive accplug_declaration \
    scaled.acc_routine; do
    for file in program routine; do
      sed -E "/^$record.*:\$/ { n; s/(quad|xword).3\$/\1 $1/; }" $file.s > other-$file.s
    done
    $CC -fopenacc other-program.s other-routine.s -o other
    one_error "accplug: this code has format $1" env ACC_DEVICE_TYPE=sim ./other
    grep -q "$2" errors || fail "no '$2' in: $(cat errors)"
  done
}
refused 99 'install the runtime'
refused 1 recompile

# SPDX-License-Identifier: GPL-3.0-or-later
