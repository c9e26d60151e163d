! In nvc's dialect, a scalar that one thread assigns keeps its value.
! { dg-options "-fplugin-arg-accplug-dialect=pgi" }

module state
  real :: slope = -1
  integer :: calls = 0, scratch = 7
end module

program scalars
  use state
  implicit none
  integer, parameter :: n = 500
  real :: a(n), last, own
  integer :: i, place

  a = [(2*i, i = 1, n)]
  own = 1
  !$acc enter data copyin(a, calls)
  !$acc serial default(present) async(1)
  slope = sum(a(2:6) - a(1:5))/5
  !$acc end serial
  !$acc wait
  do i = 1, 3
    !$acc serial firstprivate(own)
    calls = calls + 1
    own = 5
    last = a(n) + own
    !$acc end serial
  end do
  if (slope /= 2 .or. calls /= merge(3, 0, shares()) .or. own /= 1) error stop 1
  !$acc update self(calls)
  if (calls /= 3 .or. last /= 2*n + 5) error stop 2
  call find(place)
  if (place /= 21) error stop 3

  ! Gangs still have their own.
  !$acc parallel loop ! { dg-parallel }
  do i = 1, n
    scratch = i
    a(i) = slope*scratch + 1
  end do
  !$acc exit data copyout(a) delete(calls)
  if (scratch /= 7 .or. any(a /= [(2*i + 1, i = 1, n)])) error stop 4
contains
  logical function shares()
    use openacc
    shares = acc_is_present(own, 4)
  end function

  subroutine find(place)
    integer, intent(out) :: place
    !$acc parallel
    place = nint(a(10)) + 1
    !$acc end parallel
  end subroutine
end program

! SPDX-License-Identifier: GPL-3.0-or-later
