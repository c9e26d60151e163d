! What gfortran generates at -O0, for a variable with no declaration, and for a
! constructor whose size is not known.
! { dg-options -O0 }
program unoptimised
  real :: a(100) = [4, 11, 5, 12, 6, 0, (3, k = 1, 94)]
  real, allocatable :: short(:), long(:)

  ! { dg-parallel .+1 }
  !$acc kernels
  i = maxloc(a, 1)
  j = minloc(a, 1)
  !$acc end kernels
  if (i /= 4 .or. j /= 6) stop 1

  !$acc serial copy(s)
  s = 3
  !$acc end serial
  if (s /= 3) stop 2

  short = a(1:4)
  allocate(long(5))
  ! { dg-parallel .+1 }
  !$acc kernels
  long = [short, 9.]
  !$acc end kernels
  if (any(long /= [4, 11, 5, 12, 9])) stop 3
end program

! SPDX-License-Identifier: GPL-3.0-or-later
