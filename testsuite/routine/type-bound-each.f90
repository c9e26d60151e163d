! Type-bound procedures of objects whose types differ from one iteration to the
! next, in a construct and in a routine.  { dg-all-parallel }
module tariffs
  implicit none
  type :: tariff
    integer :: rate = 1
  contains
    procedure :: charge
  end type tariff
  type, extends(tariff) :: capped
    integer :: cap = 50
  contains
    procedure :: charge => charge_capped
  end type capped
  type :: customer
    class(tariff), allocatable :: plan
  end type customer
contains
  integer function charge(self, units)
    class(tariff), intent(in) :: self
    integer, intent(in) :: units
    charge = self%rate * units
  end function charge

  integer function charge_capped(self, units)
    !$acc routine seq
    class(capped), intent(in) :: self
    integer, intent(in) :: units
    charge_capped = self%rate * min(units, self%cap)
  end function charge_capped

  recursive integer function series(plan, units) result(total)
    !$acc routine seq
    class(tariff), intent(in) :: plan
    integer, intent(in) :: units
    total = plan%charge(units)
    if (units > 1) total = total + series(plan, units / 2) + series(plan, units / 3)
    select type (plan)
    type is (capped)
      total = total + plan%cap
    class is (tariff)
      total = total + 1
    end select
  end function series
end module tariffs

program main
  use tariffs
  implicit none
  integer, parameter :: n = 128
  type(customer) :: people(n)
  integer :: bill(n), i

  do i = 1, n
    if (mod(i, 2) == 0) allocate (people(i)%plan, source=tariff(i))
    if (mod(i, 2) == 1) allocate (people(i)%plan, source=capped(i, i / 2))
  end do
  !$acc parallel loop copyout(bill)
  do i = 1, n
    bill(i) = people(i)%plan%charge(i)
  end do
  do i = 1, n
    if (bill(i) /= people(i)%plan%charge(i)) stop 1
  end do

  !$acc enter data copyin(people)
  do i = 1, n
    !$acc enter data copyin(people(i)%plan)
  end do
  !$acc parallel loop present(people) copyout(bill)
  do i = 1, n
    bill(i) = series(people(i)%plan, i)
  end do
  do i = 1, n
    if (bill(i) /= series(people(i)%plan, i)) stop 2
  end do
end program main

! SPDX-License-Identifier: GPL-3.0-or-later
