module pointers
  implicit none
  !$acc declare create(Cells)
  integer, pointer :: cells(:)
end module pointers
