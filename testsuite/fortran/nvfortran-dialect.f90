! nvfortran lets a procedure deallocate an intent(in) dummy, and takes bare BOZ
! constants in an initialiser.
module storage
  integer :: masks(3) = [Z'ff', 7, z'FFFFFFFF'], plain(1) = [1]
  integer(8), parameter :: wide(2) = (/ Z"100000000", &
                                        B'101' /)
contains
  subroutine release(first, second, kept)
    real, allocatable, intent(in) :: first(:)
    double precision, INTENT( IN ), &
      allocatable :: second(:, :)
    real, allocatable, intent(in) :: kept(:)
    deallocate (first)
    if (size(kept) > 0) deallocate (second)
  end subroutine
end module

program main
  use storage
  real, allocatable :: a(:), c(:)
  double precision, allocatable :: b(:, :)
  allocate (a(500), b(2, 2), c(500))
  !$acc parallel loop
  do i = 1, 500
    c(i) = i
  end do
  call release(a, b, c)
  if (allocated(a) .or. allocated(b) .or. c(500) /= 500) error stop
  if (any(masks /= [255, 7, -1]) .or. any(wide /= [2_8**32, 5_8])) error stop
end program
! { dg-all-parallel }

! SPDX-License-Identifier: GPL-3.0-or-later
