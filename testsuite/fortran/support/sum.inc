total = 0
!$acc parallel loop copy(total)
do i = 1, 100
  !$acc atomic
  total = total + a(i)
end do

! SPDX-License-Identifier: GPL-3.0-or-later
