# A kernels construct with a long row of array statements compiles in little memory.
. "$top_srcdir/testsuite/lib/script.sh"

count=70
{
  echo 'module profiles'
  seq -f 'real, allocatable :: mean%g(:)' $count
  seq -f 'real, allocatable :: step%g(:)' $count
  printf '%s\n' contains 'subroutine add' '!$acc kernels default(present)'
  seq $count | sed 's/.*/mean&(:) = mean& + step&/'
  printf '%s\n' '!$acc end kernels' 'end subroutine' 'end module'
} > row.f90
ulimit -v 1000000
$FC -fplugin="$PLUGIN" -fopenacc -fplugin-arg-accplug-target=multicore \
  -fplugin-arg-accplug-info -O1 -S row.f90 2> report || fail "$(tail report)"
[ "$(grep -c 'runs in parallel\|is fused' report)" -ge $count ] || fail "$(head report)"

# SPDX-License-Identifier: GPL-3.0-or-later
