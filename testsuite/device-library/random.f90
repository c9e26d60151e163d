! random_number follows random_seed, and gives the same values for any shape of
! launch and on the host.  No two draws share a value.  { dg-all-parallel }

module walks
  implicit none
contains
  ! By rejection, so the number of draws varies.
  real(8) function small()
    !$acc routine seq
    do
      call random_number(small)
      if (small < 0.25d0) exit
    end do
    small = 4 * small
  end function

  recursive subroutine fill(values)
    real(8) :: values(:)
    values(1) = small()
    if (size(values) > 1) call fill(values(2:))
  end subroutine

  subroutine draw(values, singles, seed, lanes, on_device)
    real(8) :: values(:, :, :)
    real :: singles(:)
    integer :: seed, lanes, count, i, j
    logical :: on_device
    call random_seed(size=count)
    call random_seed(put=[(seed + i, i = 1, count)])
    !$acc parallel loop gang vector_length(lanes) if(on_device)
    do j = 1, size(values, 3)
      !$acc loop vector
      do i = 1, size(values, 2)
        call random_number(values(1:3:2, i, j))
        values(2, i, j) = small()
        call fill(values(4:5, i, j))
      end do
    end do
    do i = 6, 7
      !$acc kernels if(on_device)
      call random_number(values(i, :, :))
      do j = 1, size(singles)
        call random_number(singles(j))
      end do
      !$acc end kernels
    end do
  end subroutine
end module

program main
  use walks
  implicit none
  real(8) :: first(7, 40, 10), again(7, 40, 10)
  real :: singles(1000), others(1000)
  integer :: i, j

  call draw(first, singles, 1, 32, .true.)
  if (any(first < 0 .or. first >= 1) .or. any(singles < 0 .or. singles >= 1)) stop 1
  if (any(abs(sum(sum(first, 3), 2) / 400 - 0.5d0) > 0.08d0) .or. abs(sum(singles) - 500) > 50) stop 2
  do j = 1, 40
    do i = 1, 7
      if (count(first == first(i, j, 2)) /= 1) stop 3
    end do
  end do
  call draw(again, others, 1, 128, .true.)
  if (any(again /= first) .or. any(others /= singles)) stop 4
  call draw(again, others, 1, 32, .false.)
  if (any(again /= first) .or. any(others /= singles)) stop 5
  call draw(again, others, 1000, 32, .true.)
  if (any(again == first)) stop 6
end program

! SPDX-License-Identifier: GPL-3.0-or-later
