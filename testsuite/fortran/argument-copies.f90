! gfortran copies an argument for a dummy that must be contiguous.  A contiguous
! array gets no copy, and the copy of a strided section is present if that is.
! { dg-all-parallel }
module layers
  use iso_c_binding
  implicit none
  type point
    real(8) :: x, y
    character(3) :: tag
  end type
  integer(8) :: seen_at
contains
  subroutine shaped(field)
    real(8), contiguous :: field(:, :)
    integer :: i, j
    seen_at = loc(field)
    !$acc parallel loop collapse(2) default(present) async(1)
    do j = 1, size(field, 2)
      do i = 1, size(field, 1)
        field(i, j) = 2*field(i, j) + i
      end do
    end do
  end subroutine

  subroutine explicit(field, n)
    integer :: n, i
    real(8) :: field(n)
    seen_at = loc(field)
    !$acc parallel loop
    do i = 1, n
      field(i) = 2*field(i) + i
    end do
  end subroutine

  subroutine fill(field)
    real(8), contiguous, intent(out) :: field(:)
    integer :: i
    seen_at = loc(field)
    !$acc parallel loop copyout(field)
    do i = 1, size(field)
      field(i) = -i
    end do
  end subroutine

  real(8) function total(field, weights)
    real(8), contiguous, intent(in) :: field(:)
    real(8), intent(in), optional :: weights(*)
    integer :: i
    seen_at = loc(field)
    total = 0
    !$acc parallel loop reduction(+:total) copyin(field)
    do i = 1, size(field)
      if (present(weights)) then
        total = total + field(i)*weights(i)
      else
        total = total + field(i)
      end if
    end do
  end function

  subroutine every_other(field, n)
    integer :: n
    real(8) :: field(n)
    call explicit(field(1:n:2), (n + 1)/2)
  end subroutine

  subroutine label(tags)
    character(3), contiguous :: tags(:)
    integer :: i
    !$acc parallel loop present(tags)
    do i = 1, size(tags)
      tags(i)(2:2) = tags(i)(1:1)
    end do
  end subroutine

  subroutine on_host(field)
    real(8), contiguous :: field(:)
    field = field + 1
  end subroutine

  subroutine reverse(from, to)
    integer, contiguous, intent(in) :: from(:)
    integer, contiguous, intent(out) :: to(:)
    integer :: i
    do i = 1, size(from)
      to(i) = from(size(from) + 1 - i)
    end do
  end subroutine

  function reversed(from) result(to)
    integer, intent(in) :: from(:)
    integer :: to(size(from))
    call reverse(from, to)
  end function

  ! Values are not variables, and keep their temporaries.
  subroutine values(list)
    integer :: list(:)
    call reverse((list), list)
    if (any(list /= [4, 3, 2, 1])) stop 20
    list = reversed(list)
    if (any(list /= [1, 2, 3, 4])) stop 21
  end subroutine

  subroutine contiguous_ones(field, view, j)
    real(8) :: field(:, :)
    real(8), pointer :: view(:, :)
    integer :: j
    select case (size(field))
    case (1:)
      call shaped(field)
    end select
    if (seen_at /= loc(field)) stop 1
    call shaped(view(:, j:j + 1))
    if (seen_at /= loc(field(1, j))) stop 2
    !$acc wait
    call explicit(field(2:9, j:j), 8)
    if (seen_at /= loc(field(2, j))) stop 3
    call fill(view(3:, j + 2))
    if (seen_at /= loc(field(3, j + 2))) stop 4
    field(1, 1) = total(field(:, j))
    if (seen_at /= loc(field(1, j))) stop 5
  end subroutine

  subroutine strided_ones(field, points, sums)
    real(8) :: field(:, :), sums(2)
    type(point) :: points(:)
    call shaped(field(2:9, 2:5))
    call explicit(field(3, :), size(field, 2))
    call explicit(field(9:2:-1, 6:1:-2), 24)
    call fill(field(4, 2:))
    call every_other(field(5, :), size(field, 2))
    sums(1) = total(field(3, :), field(4, :))
    if (total(field(6, :)) > 0) sums(2) = total(points%y)
    call explicit(points%x, size(points))
    call label(points(2:)%tag)
  end subroutine
end module

! Every result is compared with that of the same calls on the host.
program main
  use layers
  use openacc
  implicit none
  real(8), target :: field(10, 8, 2)
  real(8), pointer :: view(:, :)
  real(8) :: sums(2, 2)
  type(point) :: points(12, 2)
  integer :: side, i, list(4) = [1, 2, 3, 4]

  call values(list)
  do side = 1, 2
    if (side == 2) call acc_set_device_type(acc_device_host)
    view => field(:, :, side)
    view = reshape([(i, i = 1, 80)], shape(view))
    points(:, side) = [(point(i, 2*i, achar(64 + i)), i = 1, 12)]
    !$acc data copy(field(:, :, side), points(:, side))
    call contiguous_ones(view, view, 3)
    !$acc parallel loop
    do i = 1, 12
      points(i, side)%y = 3*i
      if (i == 1) field(1, 1, side) = 7
    end do
    call strided_ones(view, points(:, side), sums(:, side))
    !$acc end data

    ! A callee on the host, and a section of which only a part is present.
    !$acc data copyin(field(:, 1:3, side))
    call on_host(view(2, :))
    !$acc end data
    !$acc data copy(field(:, 2, side))
    call explicit(view(2:, 2), 9)
    call explicit(view(1, 3:), 6)
    !$acc end data
  end do
  if (any(field(:, :, 1) /= field(:, :, 2))) stop 10
  if (any(sums(:, 1) /= sums(:, 2)) .or. sums(2, 1) /= 234) stop 11
  if (any(points(:, 1)%x /= [(3*i, i = 1, 12)])) stop 12
  if (points(3, 1)%tag /= 'CC' .or. points(1, 1)%tag /= 'A') stop 13
end program

! SPDX-License-Identifier: GPL-3.0-or-later
