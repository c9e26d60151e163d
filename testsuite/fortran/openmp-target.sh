# What of OpenMP's offloading cannot share OpenACC's data is refused at its line.
# Without that option GCC offloads it, and links whichever ptxas is on PATH.
. "$top_srcdir/testsuite/lib/script.sh"

shared="$ACC -fopenmp -fplugin-arg-accplug-omp-target"
# refused MESSAGE LINE...: the last line is the wrong one.
refused ()
{
  message=$1
  shift
  printf '%s\n' 'use omp_lib' 'integer :: a(9), i' "$@" 'do i = 1, 9' \
    'a(i) = i' 'end do' 'end' > refused.f90
  one_error "$message" $FC $shared -fsyntax-only refused.f90
  grep -q "^refused.f90:$(($# + 2)):" errors || fail "wrong line: $(cat errors)"
}
refused "clause 'lastprivate\(i\)'" '!$omp target teams loop lastprivate(i)'
refused "clause 'device\(1\)'" '!$omp target enter data map(to: a) device(1)'
refused "directive 'requires" '!$omp requires unified_shared_memory'
refused "routine 'omp_target_is_present'" \
  'i = omp_target_is_present(transfer(0_8, omp_target_alloc(8_8, 0)), 0)'

cat > both.c <<'END'
int
main (void)
{
  int a[100];
#pragma omp target teams distribute parallel for map(from : a)
  for (int i = 0; i < 100; i++)
    a[i] = i;
#pragma acc parallel loop
  for (int i = 0; i < 100; i++)
    a[i]++;
  return a[99] != 100;
}
END
one_error 'both.c:5:.*write it in OpenACC' $CC $shared -c both.c

mkdir -p bin
printf '#!/bin/sh\nexit 1\n' > bin/ptxas
chmod +x bin/ptxas
$CC $ACC -fopenmp -c both.c
PATH=$PWD/bin:$PATH $CC -fopenacc -fopenmp both.o -o both
runs_on_cores env OMP_TARGET_OFFLOAD=disabled ./both

# SPDX-License-Identifier: GPL-3.0-or-later
