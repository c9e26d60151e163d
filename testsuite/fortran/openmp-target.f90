! Under stdpar, OpenMP's target directives use OpenACC's present table.
! { dg-options "-fopenmp -fplugin-arg-accplug-stdpar" }
! { dg-all-parallel }
module tables
  implicit none
  !$omp declare target (scale)
  real(8) :: scale = 2
contains
  real(8) function scaled(x)
    !$omp declare target
    real(8), intent(in) :: x
    scaled = scale*x
  end function
end module

program openmp_target
  use, intrinsic :: iso_c_binding
  use omp_lib
  use openacc
  use tables
  implicit none
  integer, parameter :: n = 1000
  real(8), allocatable, target :: a(:), b(:, :)
  real(8) :: total, row, rows(n)
  integer :: i, j, counts(4)
  logical :: separate
  type(c_ptr) :: host, device

  separate = acc_get_device_type() /= acc_device_multicore
  !$ call omp_set_default_device(0)
  allocate(a(n), b(8, n))
  a = 1
  b = 3
  !$OMP TARGET ENTER DATA MAP(TO: a), &
  ! A comment between the lines.
  !$omp& map(alloc: b) nowait
  if (.not. (acc_is_present(a) .and. acc_is_present(b))) error stop 1
  !$omp target update to(b) if(target update: n > 0)
  do concurrent (i = 1:n)
    a(i) = a(i) + 1
  end do
  if (separate .and. a(1) /= 1) error stop 2

  total = 0
  !$omp target teams distribute parallel do simd reduction(+:total) schedule(static)
  do i = 1, n
    total = total + scaled(a(i))
  end do
  !$omp end target teams distribute parallel do simd
  if (total /= 4*n) error stop 3

  !$omp target map(from: rows)
  !$omp teams loop private(row)
  do i = 1, n
    row = 0
    !$omp loop reduction(+:row)
    do j = 1, 8
      row = row + b(j, i)*a(i)
    end do
    rows(i) = row
  end do
  !$omp end target
  if (any(rows /= 48)) error stop 4

  counts = 0
  host = c_loc(a)
  !$omp target data map(tofrom: counts) use_device_addr(a)
  device = c_loc(a)
  !$omp target teams
  !$omp distribute parallel do
  do i = 1, n
    !$omp atomic update
    counts(mod(i, 4) + 1) = counts(mod(i, 4) + 1) + 1
  end do
  !$omp end target teams
  !$omp end target data
  if (any(counts /= n/4)) error stop 5
  if (.not. c_associated(device, acc_deviceptr(a))) error stop 6
  if (separate .eqv. c_associated(device, host)) error stop 7

  ! The host's own OpenMP is left alone, and an update passes over absent data.
  j = 0
  !$omp parallel num_threads(2) reduction(+:j)
  j = j + 1
  !$omp end parallel
  if (j /= 2) error stop 8
  !$omp target update from(rows)

  b = 5
  !$omp target enter data map(always, to: b)
  b = merge(0, 5, separate)
  !$omp target exit data map(always, from: b)
  if (any(b /= 5) .or. .not. acc_is_present(b)) error stop 9
  !$omp target enter data map(to: b)
  !$omp target exit data map(from: a) map(delete: b)
  if (any(a /= 2)) error stop 10
  if (separate .and. (acc_is_present(a) .or. acc_is_present(b))) error stop 11
end program

! SPDX-License-Identifier: GPL-3.0-or-later
