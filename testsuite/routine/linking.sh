# Routines come from archives and shared libraries, with and without -flto.  A
# missing one fails the link, which names it and its caller.
. "$top_srcdir/testsuite/lib/script.sh"

run ()
{
  run_everywhere "$1" across-files.c 57
}

$CC $ACC -O0 -g -fPIC -c "$srcdir/support/elsewhere.c"
$CC $ACC -O2 -c "$srcdir/across-files.c"
ar rc libelsewhere.a elsewhere.o
$CC $ACC across-files.o libelsewhere.a -lm -o archived
run ./archived
$CC $ACC -shared elsewhere.o -lm -o libelsewhere.so
$CC $ACC across-files.o -L. -lelsewhere -lm -Wl,-rpath,"$PWD" -o shared
run ./shared
$CC $ACC -O2 -flto "$srcdir/support/elsewhere.c" "$srcdir/across-files.c" \
  -lm -o whole
run ./whole

echo 'int host_only (int value) { return value; }' > host.c
cat > caller.c <<'EOF'
int host_only (int);
int fill (int *data)
{
#pragma acc parallel loop copyout(data[0:9])
  for (int i = 0; i < 9; i++)
    data[i] = host_only (i);
  return 0;
}
int main (void) { int data[9]; return fill (data); }
EOF
$CC $ACC host.c caller.c 2> errors && fail "linked without device code"
grep -q 'called_by.*fill.*undefined reference to .host_only.acc_routine' errors ||
  fail "$(cat errors)"

# SPDX-License-Identifier: GPL-3.0-or-later
