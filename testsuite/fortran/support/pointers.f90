module pointers
  implicit none
  !$acc declare create(Cells)
  integer, pointer :: cells(:)
end module pointers

! SPDX-License-Identifier: GPL-3.0-or-later
