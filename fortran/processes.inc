  ! Planning and freeing a process.

  ! Sets `value` to the place of `word` among `words`, from 0.
  subroutine choose(result, name, word, words, value)
    type(outcome), intent(inout) :: result
    character(*), intent(in) :: name, words(:)
    character(*), intent(in), optional :: word
    integer(c_int), intent(inout) :: value
    character(:), allocatable :: lower, known
    integer :: i
    if (.not. present(word)) return
    lower = trim(adjustl(word))
    do i = 1, len(lower)
      if (lge(lower(i:i), 'A') .and. lle(lower(i:i), 'Z')) &
        lower(i:i) = achar(iachar(lower(i:i)) + 32)
    end do
    known = ''
    do i = 1, size(words)
      value = i - 1
      if (lower == words(i)) return
      known = known//' '//trim(words(i))
    end do
    call refuse(result, name//" is '"//trim(word)//"', which is not one of:"//known)
  end subroutine

  function all_warnings(model, process) result(text)
    type(c_ptr), intent(in) :: model, process
    character(:), allocatable :: text
    type(c_ptr) :: warning
    integer(c_size_t) :: index
    integer :: source
    text = ''
    do source = 1, 2
      do index = 0, huge(0)
        if (source == 1) warning = c_model_warning(model, index)
        if (source == 2) warning = c_process_warning(process, index)
        if (.not. c_associated(warning)) exit
        text = text//from_c(warning)//new_line('a')
      end do
    end do
  end function

  subroutine copy_subprocess(from, to)
    type(c_subprocess), intent(in) :: from
    type(amplane_subprocess), intent(out) :: to
    integer(c_int32_t), pointer :: pdg(:), tags(:, :, :)
    integer(c_int8_t), pointer :: helicities(:, :), contributes(:)
    real(c_double), pointer :: masses(:)
    call c_f_pointer(from%pdg, pdg, [from%legs])
    call c_f_pointer(from%masses, masses, [from%legs])
    call c_f_pointer(from%helicities, helicities, [from%legs, from%helicity_count])
    call c_f_pointer(from%contributes, contributes, [from%helicity_count])
    call c_f_pointer(from%colour_tags, tags, [2_c_int32_t, from%legs, from%flow_count])
    to%name = from_c(from%name)
    to%legs = from%legs
    to%initial_legs = from%initial_legs
    to%pdg = pdg
    to%masses = masses
    to%helicities = int(helicities, int32)
    to%contributes = contributes /= 0
    to%colour_tags = tags
    to%has_mirror = from%has_mirror /= 0
    to%is_interference = from%is_interference /= 0
  end subroutine

  subroutine plan(self, text, model, options, result)
    class(amplane_process), intent(inout) :: self
    character(*), intent(in) :: text
    type(c_ptr), intent(in) :: model
    type(c_options), intent(in) :: options
    type(outcome), intent(inout) :: result
    type(c_error) :: error
    type(c_subprocess) :: subprocess
    integer(c_size_t) :: i
    call note(result, c_create(model, trim(text)//c_null_char, options, self%handle, error), error)
    if (result%status /= amplane_ok) return
    self%warnings = all_warnings(model, self%handle)
    allocate (self%subprocesses(c_subprocess_count(self%handle)))
    subprocess%size = c_sizeof(subprocess)
    do i = 1, size(self%subprocesses)
      call note(result, c_describe(self%handle, i - 1, subprocess, error), error)
      if (result%status /= amplane_ok) return
      call copy_subprocess(subprocess, self%subprocesses(i))
    end do
  end subroutine

  ! Plans `text`, in MadGraph's syntax. What the variable held before is freed.
  subroutine create(self, text, card, model, backend, precision, tchannel_widths, off_shell, &
                    threads, device, stat, errmsg, bwcutoff, widths)
    class(amplane_process), intent(inout) :: self
    character(*), intent(in) :: text
    character(*), intent(in), optional :: card, model, backend, precision
    character(*), intent(in), optional :: tchannel_widths, off_shell, widths
    integer, intent(in), optional :: threads, device
    real(c_double), intent(in), optional :: bwcutoff
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    character(:), allocatable :: name
    type(c_options) :: options
    type(c_error) :: error
    type(c_ptr) :: loaded
    integer(c_int) :: scheme
    type(outcome) :: result

    call self%free()
    options%size = c_sizeof(options)
    call choose(result, 'backend', backend, [character(6) :: 'auto', 'scalar', 'sse2', 'avx2', &
                'avx512', 'neon', 'cuda'], options%backend)
    call choose(result, 'precision', precision, ['double', 'single'], options%precision)
    call choose(result, 'tchannel_widths', tchannel_widths, ['keep', 'zero'], &
                options%tchannel_widths)
    call choose(result, 'off_shell', off_shell, [character(7) :: 'refuse', 'keep', 'project'], &
                options%off_shell)
    scheme = 0
    call choose(result, 'widths', widths, [character(12) :: 'fixed', 'complex-mass'], scheme)
    if (present(threads)) options%threads = threads
    if (present(device)) options%device = device
    if (present(bwcutoff)) options%bwcutoff = bwcutoff

    name = 'sm'
    if (present(model)) name = trim(model)
    loaded = c_null_ptr
    if (result%status == amplane_ok) &
      call note(result, c_model_load(name//c_null_char, scheme, loaded, error), error)
    if (result%status == amplane_ok .and. present(card)) &
      call note(result, c_read_card(loaded, trim(card)//c_null_char, error), error)
    if (result%status == amplane_ok) call plan(self, text, loaded, options, result)
    call c_model_free(loaded)
    if (result%status /= amplane_ok) call self%free()
    call deliver(result, stat, errmsg)
  end subroutine

  subroutine free(self)
    class(amplane_process), intent(inout) :: self
    call c_process_free(self%handle)
    self%handle = c_null_ptr
    if (allocated(self%subprocesses)) deallocate (self%subprocesses)
    if (allocated(self%warnings)) deallocate (self%warnings)
  end subroutine
