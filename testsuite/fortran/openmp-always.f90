! OpenMP's "always" moves data that is present already.
! { dg-options "-fopenmp -fplugin-arg-accplug-stdpar" }

program always
  implicit none
  real :: a(300), b(300)
  integer :: i
  a = 1
  b = 0
  !$omp target enter data map(to: a, b)
  a = 5
  !$omp target data map(always, to: a) map(always, from: b)
  do concurrent (i = 1:300) ! { dg-parallel }
    b(i) = a(i)
  end do
  !$omp end target data
  if (any(b /= 5)) error stop 1
  b = 7
  !$omp target teams loop map(always, tofrom: b)
  do i = 1, 300
    b(i) = b(i) + a(i)
  end do
  if (any(b /= 12)) error stop 2
  !$omp target exit data map(always, release: a, b)
end program

! SPDX-License-Identifier: GPL-3.0-or-later
