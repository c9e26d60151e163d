! A variable that a construct writes may have a second name.
module indexed
  implicit none
  integer :: place
  type record
    integer :: first, values(100)
  end type
contains
  integer function current()
    current = place
  end function

  function summed(values)
    type(record) :: summed
    integer, intent(in) :: values(:)
    ! { dg-parallel .+1 }
    !$acc kernels
    summed%first = sum(values)
    !$acc end kernels
  end function

  subroutine point(alias, variable)
    integer, pointer :: alias
    integer, target :: variable
    alias => variable
  end subroutine

  subroutine divide(values)
    integer :: values(100), i
    associate (third => values(3))
      !$acc kernels
      do i = 1, 100
        values(i) = values(i) / third
      end do
      !$acc end kernels
    end associate
  end subroutine
end module

program second_names
  use indexed
  implicit none
  integer :: i, k, scale, a(100), shared(100), head
  integer, allocatable :: grown(:)
  integer, target :: aimed
  integer, pointer :: alias
  type(record) :: whole
  equivalence (head, shared(1))

  allocate(grown(100), source=1)
  associate (same => grown)
    !$acc kernels
    do i = 2, 100
      same(i) = grown(i - 1) + 1
    end do
    !$acc end kernels
  end associate
  if (grown(100) /= 100) stop 1
  a = 2
  call divide(a)
  if (sum(a) /= 197) stop 2

  call point(alias, aimed)
  shared = 1
  ! { dg-parallel .+1 }
  !$acc kernels
  aimed = 5
  head = 7
  scale = 4
  do i = 1, 100
    a(i) = alias + shared(i) + scaled(i)
  end do
  !$acc end kernels
  if (a(1) /= 16 .or. a(2) /= 14) stop 3
  call check_target

  !$acc kernels
  do place = 1, 100
    a(place) = current() ! { dg-warning "no loop" 0 }
  end do
  !$acc end kernels
  if (sum(a) /= 5050) stop 4

  ! { dg-parallel .+1 }
  !$acc kernels
  do k = 1, 100
    a(k) = 2 * k
  end do
  k = count(a > 50)
  do i = 1, 100
    if (a(i) == 80) exit
  end do
  !$acc end kernels
  if (k /= 75 .or. i /= 40) stop 5

  whole = summed(a)
  if (whole%first /= 10100) stop 6
contains
  integer function scaled(value)
    integer, intent(in) :: value
    scaled = scale * value
  end function

  subroutine check_target
    integer, target :: last
    integer, pointer :: seen
    integer :: j
    call point(seen, last)
    ! { dg-parallel .+1 }
    !$acc kernels
    do j = 1, 100
      last = 3 * j
      a(j) = last
    end do
    !$acc end kernels
    if (seen /= 300) stop 7
  end subroutine
end program

! SPDX-License-Identifier: GPL-3.0-or-later
