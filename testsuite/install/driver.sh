# The installed drivers build what was written for NVIDIA's compilers.

. "$top_srcdir/testsuite/lib/script.sh"
install_here
PATH=$prefix/bin:$PATH

cat > grid.f90 <<'END'
module grid
  real :: u(4000)
end module
program main
  use grid
  integer :: i, unused
#ifndef _OPENACC
  stop 1
#endif
  if (kind(u) /= 8 .or. kind(1d0) /= 8) stop 2
  do concurrent (i = 1:size(u))
    u(i) = i
  end do
  !$ if (u(7) == 7) stop
  stop 3
end program
END
mkdir -p 'mod, s'
flags='-fast -acc=multicore -stdpar -mp -gpu=ccnative,mem:separate,fastmath
  -Minfo=accel -Mpreprocess -r8 -Mipa=fast -Wall -Werror -tp px'
accplug-gfortran $flags -module 'mod, s' grid.f90 -o grid 2> messages
runs_on_cores ./grid
[ -f 'mod, s/grid.mod' ] || fail 'no module file'
for wanted in "'-gpu=fastmath' has no" "'-Mipa=fast' has no" "'-Werror' is" \
  'grid.f90:11.*note'; do
  grep -q -- "$wanted" messages || fail "no $wanted in: $(cat messages)"
done
[ "$(grep -c '^accplug-gfortran: ' messages)" = 3 ] || fail "$(cat messages)"

for driver in accplug-gcc 'accplug-g++ -fpermissive'; do
  $driver -acc=multicore,sim -MMD -MF saxpy.d "$top_srcdir/examples/saxpy.c" -o saxpy
  runs_on_cores ./saxpy
  ACC_DEVICE_TYPE=sim ./saxpy
done
grep -q saxpy.c saxpy.d
echo _OPENACC | accplug-gcc -acc -noacc -E - | grep -q '^_OPENACC$'

one_error "'-gpu=mem:managed' has no" accplug-gcc -acc -gpu=cc80,mem:managed x.c
one_error "'-module' needs" accplug-gfortran -module
one_error 'option .-nonsense' accplug-gfortran -acc -nonsense -c grid.f90

if has_mpi; then
  MPICH_FC=accplug-gfortran OMPI_FC=accplug-gfortran mpif90 $flags grid.f90 -o grid
  runs_on_cores ./grid
fi

# SPDX-License-Identifier: GPL-3.0-or-later
