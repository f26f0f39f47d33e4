  ! A call's first error, and how it reaches the caller.

  subroutine refuse(result, message)
    type(outcome), intent(inout) :: result
    character(*), intent(in) :: message
    if (result%status /= amplane_ok) return
    result%status = amplane_error_argument
    result%message = message
  end subroutine

  subroutine note(result, status, error)
    type(outcome), intent(inout) :: result
    integer(c_int), intent(in) :: status
    type(c_error), intent(in), target :: error
    if (status == amplane_ok) return
    result%status = status
    result%message = from_c(c_loc(error%message))
  end subroutine

  subroutine deliver(result, stat, errmsg)
    type(outcome), intent(in) :: result
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    if (present(stat)) stat = result%status
    if (result%status == amplane_ok) return
    if (present(errmsg)) errmsg = result%message
    if (present(stat)) return
    write (error_unit, '(2a)') 'amplane: error: ', result%message
    error stop 1
  end subroutine
