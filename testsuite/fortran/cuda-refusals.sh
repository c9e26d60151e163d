# What of CUDA Fortran we lack gets one message at its line, and so does a mistake
# that shows only when the program runs.
. "$top_srcdir/testsuite/lib/script.sh"

cuda="$ACC -fplugin-arg-accplug-cuda"
# refused LINE MESSAGE SOURCE-LINE...
refused ()
{
  line=$1 message=$2
  shift 2
  printf '%s\r\n' "$@" end > wrong.f90
  one_error "$message" $FC $cuda -fsyntax-only wrong.f90
  grep -q "^wrong.f90:$line:" errors || fail "wrong line: $(cat errors)"
}
refused 1 "'attributes\(global\)' is not" 'attributes(global) subroutine k(a)' \
  'real, shared :: s(9)' 'real :: a(*)' 'a(threadIdx%x) = 1'
refused 2 'a launch with' 'real, device :: a(9)' 'call k<<<1, 9>>>(a)'
refused 1 'managed memory' 'real, Managed, allocatable :: a(:)'
refused 4 'a device result' 'function f(n) result(y)' 'real, device :: y(:)' 'allocatable y'
refused 2 'vector subscript' 'real, device :: a(9)' 'a([1, 2]) = 0'
refused 2 'cannot use a device' 'real, device :: a(9)' 'read *, a(2)'
refused 3 'cannot use a device' 'integer, device :: n' block 'real :: a(n)' 'end block'
refused 2 'cannot use a device' 'integer, device :: n' 'stop n'
refused 2 'cannot use a device' 'real, device :: x' '!$acc serial firstprivate(X)' '!$acc end serial'
refused 2 'cannot use a device' 'integer, device :: n' 'namelist /group/ n'
refused 5 'several elements' 'type t' 'real x' 'end type' 'type(t), device :: a(9)' 'print *, a%x'
refused 2 'a mask' 'real, device :: a(9)' 'where (a > 0) a = 0'
refused 1 "expected '!.cuf kernel do" '!$cuf kernel loop' 'do i = 1, 9' 'end do'

cat > run.f <<'END'
      use cufft
c@cuf use cudafor
      real, device, allocatable :: a(:)
      allocate(a(9))
      if (iargc() == 0) i = cufftPlan1d(plan, 9, CUFFT_C2C, 1)
      if (iargc() == 1) a(2:) = [1, 2]
      if (iargc() == 2) i = cudaMemGetInfo(j, k)
      if (iargc() == 3) call random_number(a)
      end
END
$FC $cuda run.f -o run
export ACC_DEVICE_TYPE=sim
one_error 'run.f:5: .*cufftPlan1d needs a GPU' ./run
one_error 'run.f:6: .*differ in shape' ./run 1
one_error 'run.f:7: .*cudaMemGetInfo has the wrong type' ./run 1 2
one_error "run.f:4: .*host code touched 'a'" ./run 1 2 3

# SPDX-License-Identifier: GPL-3.0-or-later
