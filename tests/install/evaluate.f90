! Usage: evaluate PROCESS CARD <POINTS, for five legs.
program evaluate
  use, intrinsic :: iso_fortran_env, only: real64
  use amplane
  implicit none

  type(amplane_process) :: process
  character(4096) :: text, card
  real(real64) :: p(0:3, 5, 1), values(1)
  integer :: status

  call get_command_argument(1, text)
  call get_command_argument(2, card)
  call process%create(trim(text), card=trim(card))
  do
    read (*, *, iostat=status) p
    if (status /= 0) exit
    call process%evaluate(p, values)
    print '(es24.16)', values
  end do
  call process%free()
end program
