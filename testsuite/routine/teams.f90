! Another file's gang, worker and vector routines share the caller's threads.
! { dg-additional-sources support/columns.f90 } { dg-all-parallel }

program teams
  use openacc
  use columns
  implicit none
  integer, parameter :: levels = 40, width = 10
  real(8) :: field(levels, width), expected(levels, width), sums(width), top(2)
  integer :: who(levels, width), counts(2, 2), j, k

  field = reshape ([(mod (k * 7, 11), k = 1, size (field))], shape (field))
  expected = field
  allocate (weight(levels))
  weight = [(k, k = 1, levels)]
  !$acc update device(weight)

  !$acc parallel loop gang
  do j = 1, width
    call smooth (field(:, j), levels, who(:, j))
    sums(j) = weighed (field(:, j))
  end do
  call check ()
  if (any (sums /= matmul (weight, expected))) error stop 3

  !$acc kernels loop independent
  do j = 1, width
    call smooth (field(:, j), levels, who(:, j))
  end do
  call check ()

  !$acc parallel
  call advance (field, levels, width, who)
  !$acc end parallel
  call check ()

  top = -1
  counts = 0
  !$acc parallel loop
  do j = 1, 2
    if (j == 1) call extremes (field(:, :5), top(j), counts(:, j))
    if (j == 2) call extremes (field(:, 6:), top(j), counts(:, j), 3d0)
  end do
  sums = matmul (weight, expected)
  if (top(1) /= maxval (sums(:5)) .or. top(2) /= 3 * maxval (sums(6:))) error stop 4
  if (any (counts /= levels * 5 / 2)) error stop 5
contains
  subroutine check ()
    integer :: unused(levels), column
    do column = 1, width
      call smooth (expected(:, column), levels, unused)
    end do
    if (any (field /= expected)) error stop 1
    if (acc_get_device_type () /= acc_device_multicore &
        .and. any (who(6, :) /= 5)) error stop 2
  end subroutine
end program

! SPDX-License-Identifier: GPL-3.0-or-later
