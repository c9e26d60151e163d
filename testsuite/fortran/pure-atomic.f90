! Each form of atomic, in a pure procedure.
! { dg-all-parallel }
module counters
  implicit none
contains
  pure subroutine tally(k, bins, top, next, slots, last, total)
    integer, intent(in) :: k
    integer, intent(inout) :: bins(:), top, next, slots(:), last
    real(8), intent(inout) :: total
    integer :: slot, seen
    !$acc atomic
    bins(min(mod(k, 5) + 1, 4)) = bins(min(mod(k, 5) + 1, 4)) + 1
    !$acc atomic update
    top = max(top, k, 7)
    !$acc atomic
    total = 0.5 * k + total
    !$acc atomic capture
    slot = next
    next = next + 1
    !$acc end atomic
    !$acc atomic capture
    slots(slot) = slots(slot) - 2
    seen = slots(slot)
    !$acc end atomic
    !$acc atomic write
    last = seen
    !$acc atomic read
    seen = last
    slots(slot) = slots(slot) + seen
  end subroutine tally
end module counters

program main
  use counters
  implicit none
  integer :: bins(4), top, next, slots(5000), last, k
  real(8) :: total
  bins = 0
  top = 0
  next = 1
  slots = 0
  total = 0
  !$acc parallel loop copy(bins, top, next, slots, total) copyout(last)
  do k = 1, 5000
    call tally(k, bins, top, next, slots, last, total)
  end do
  if (any(bins /= [1000, 1000, 1000, 2000]) .or. top /= 5000) stop 1
  if (next /= 5001 .or. any(slots /= -4) .or. total /= 6251250) stop 2
end program main

! SPDX-License-Identifier: GPL-3.0-or-later
