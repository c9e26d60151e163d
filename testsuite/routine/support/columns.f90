! Routines that share their caller's threads, for ../teams.f90 and ../type-bound.f90.

module columns
  implicit none
  real(8) :: gravity = 2
  real(8), allocatable :: weight(:)
  !$acc declare create(weight)
  interface
    integer function lane () bind(c, name="__pgi_vectoridx")
    end function
  end interface
contains
  subroutine smooth (column, levels, who)
    !$acc routine vector
    integer, intent(in) :: levels
    real(8), intent(inout) :: column(levels)
    integer, intent(out) :: who(levels)
    real(8) :: flux(0:levels)
    integer :: k
    flux(0) = 0
    !$acc loop vector
    do k = 1, levels
      flux(k) = gravity * column(k)
      who(k) = lane ()
    end do
    !$acc loop seq
    do k = 1, levels
      flux(k) = flux(k) + flux(k - 1)
    end do
    column = flux(levels:1:-1)
  end subroutine

  pure function weighed (column) result(total)
    !$acc routine vector
    real(8), intent(in) :: column(:)
    real(8) :: total
    integer :: k
    total = 0
    !$acc loop vector reduction(+:total)
    do k = 1, size (column)
      total = total + weight(k) * column(k)
    end do
  end function

  subroutine extremes (plane, top, counts, factor)
    !$acc routine worker
    real(8), intent(in) :: plane(:, :)
    real(8), intent(inout) :: top
    integer, intent(inout) :: counts(0:)
    real(8), optional :: factor
    real(8) :: own(size (plane, 1))
    integer :: j, k
    !$acc loop worker private(own) reduction(max:top)
    do j = 1, size (plane, 2)
      own = plane(:, j)
      if (present (factor)) own = own * factor
      top = max (top, weighed (own))
    end do
    !$acc loop worker vector collapse(2) reduction(+:counts)
    do j = 1, size (plane, 2)
      do k = 1, size (plane, 1)
        counts(mod (j + k, 2)) = counts(mod (j + k, 2)) + 1
      end do
    end do
  end subroutine

  subroutine advance (field, levels, width, who)
    !$acc routine gang
    integer, intent(in) :: levels, width
    real(8), intent(inout) :: field(levels, width)
    integer, intent(out) :: who(levels, width)
    integer :: j
    !$acc loop gang
    do j = 1, width
      call smooth (field(:, j), levels, who(:, j))
    end do
  end subroutine

  real(8) function integral (term, count)
    !$acc routine vector
    real(8), external :: term
    integer :: count, k
    integral = 0
    !$acc loop vector reduction(+:integral)
    do k = 1, count
      integral = integral + term (dble (k))
    end do
  end function
end module

! SPDX-License-Identifier: GPL-3.0-or-later
