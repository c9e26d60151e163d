# A virtual call reaches the routines of classes that its file has never seen, in
# objects and in shared libraries.  One with no directive stops the program.
. "$top_srcdir/testsuite/lib/script.sh"

cat > force.h <<'EOF'
struct span { double low, high, spare; };
struct force
{
  virtual ~force () {}
#pragma acc routine seq
  virtual double at (int place, bool is_doubled) const = 0;
#pragma acc routine seq
  virtual span around (float place) const { return { place, place, 0 }; }
};
force *make (int kind);
#pragma acc routine seq
double outer (const force &);
EOF
cat > forces.cc <<'EOF'
#include "force.h"
namespace
{
struct spring : force
{
#pragma acc routine seq
  double at (int place, bool is_doubled) const override { return place << is_doubled; }
};
}
struct tabled : force
{
  double *table = new double[2]{ 5, 7 };
#pragma acc routine seq
  double at (int place, bool) const override;
#pragma acc routine seq
  span around (float place) const override { return { place, place + table[0], 0 }; }
};
double tabled::at (int place, bool) const { return table[place % 2]; }
struct unmarked : force
{
  double at (int, bool) const override { return 0; }
};
force *make (int kind)
{
  return kind == 0 ? (force *)new spring : kind == 1 ? (force *)new tabled : new unmarked;
}
EOF
cat > main.cc <<'EOF'
#include "force.h"
double outer (const force &each) { return each.at (1, false) + each.around (2).high; }
int main (int count, char **)
{
  force *all[] = { make (0), make (count) };
  double sum = 0;
#pragma acc parallel loop reduction(+:sum)
  for (int i = 0; i < 100; i++)
    sum += all[i % 2]->at (i, true) + all[i % 2]->around (1).high;
  return sum != 4900 + 50 * (1 + 7 + 6);
}
EOF
$CXX $ACC -O1 -fPIC -c forces.cc main.cc
$CXX -fopenacc main.o forces.o -Wl,--gc-sections -o together
run_everywhere together
one_error "main.cc:9: accplug: .* a 'routine' directive" env ACC_DEVICE_TYPE=sim ./together 2
$CXX -fopenacc -shared forces.o -o libforces.so
$CXX -fopenacc main.o -L. -lforces -Wl,-rpath,"$PWD" -o apart
run_everywhere apart

# Where no other file adds one, the analysis has all the overrides before it.
cat > alone.cc <<'EOF'
#include "force.h"
struct even : force
{
  double at (int, bool) const override { return 0; }
  span around (float place) const override { return { 0, 2 * place, 0 }; }
};
int main ()
{
  force *all[100];
  double found[100];
  for (force *&each : all)
    each = new even;
#pragma acc kernels
  for (int i = 0; i < 100; i++)
    found[i] = all[i]->around (i).high;
  return found[99] != 198;
}
EOF
$CXX $ACC -O1 -w alone.cc -o alone
DEVICES=$(echo $DEVICES | sed s/multicore//) run_everywhere alone

# The caller may see a class's declaration alone, and never use the class.
cat > declared.cc <<'EOF'
#include "force.h"
#define OVERRIDE(name) struct name : force { \
  _Pragma ("acc routine seq") double at (int, bool) const override; };
OVERRIDE (weak) OVERRIDE (strong)
void fill (force **all, double *found)
{
#pragma acc parallel loop
  for (int i = 0; i < 100; i++)
    found[i] = all[i]->at (i, false);
}
EOF
$CXX $ACC -c declared.cc

# What the runtime writes for a GPU is PTX, and leaves no call.
require nvptx
require ptxas
$CC -D_GNU_SOURCE -I"$top_srcdir" -I"$top_srcdir/libgomp-ext" -c "$srcdir/support/join.c"
$CXX -Wl,--defsym=outer.acc_routine=_Z5outerRK5force.acc_routine,-z,muldefs -fopenmp \
  join.o main.o forces.o $(runtime_objects) -o join
./join > joined.ptx
ptxas -c -arch=sm_80 joined.ptx
grep -q '^\.func.*_ZNK6tabled6around' joined.ptx || fail "an override is missing"
grep -q '^call.*\(virtual_\|tabled\)' joined.ptx && fail "not inlined"
true

# SPDX-License-Identifier: GPL-3.0-or-later
