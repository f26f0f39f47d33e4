! Amplane for Fortran 2008: tree-level |M|^2 for pages of events. See docs/fortran.md.
!
! A procedure that can fail takes `stat` and `errmsg`, as ALLOCATE does: without `stat`, an error
! prints its cause and stops the program. All indices count from 1.

! The C interface, as <amplane/amplane.h> declares it.
module amplane_c
  use, intrinsic :: iso_c_binding
  implicit none

  type, bind(c) :: c_error
    integer(c_int) :: status = 0
    character(kind=c_char) :: message(990) = c_null_char
    integer(c_int16_t) :: cause_start = 0, file_start = 0, file_length = 0
    integer(c_int64_t) :: line = 0, event = 0
    integer(c_int) :: remedy = 0, reserved = 0
  end type

  type, bind(c) :: c_options
    integer(c_size_t) :: size = 0
    integer(c_int) :: backend = 0, precision = 0, tchannel_widths = 0, off_shell = 0
    integer(c_int32_t) :: threads = 0, device = 0
    type(c_funptr) :: is_interrupted = c_null_funptr
    type(c_ptr) :: context = c_null_ptr
    real(c_double) :: bwcutoff = 0
  end type

  type, bind(c) :: c_subprocess
    integer(c_size_t) :: size = 0
    type(c_ptr) :: name, orders, pdg, masses, helicities, contributes, colour_tags
    real(c_double) :: operations
    integer(c_size_t) :: scratch_bytes, program_bytes
    integer(c_int32_t) :: legs, initial_legs, helicity_count, flow_count, label, plan
    integer(c_size_t) :: propagator_count
    integer(c_int32_t) :: has_mirror, is_interference
  end type

  type, bind(c) :: c_batch
    integer(c_size_t) :: size = 0, count = 0
    type(c_ptr) :: momenta = c_null_ptr
    integer(c_intptr_t) :: strides(3) = 0
    integer(c_int) :: momenta_precision = 0, memory = 0
    type(c_ptr) :: stream = c_null_ptr, pdg = c_null_ptr
    integer(c_int32_t) :: legs = 0, subprocess = 0
    type(c_ptr) :: alpha_s = c_null_ptr, helicities = c_null_ptr, values = c_null_ptr
    type(c_ptr) :: event_status = c_null_ptr, helicity_values = c_null_ptr
    type(c_ptr) :: helicity_random = c_null_ptr, drawn_helicity = c_null_ptr
    type(c_ptr) :: flow_random = c_null_ptr, drawn_flow = c_null_ptr, colour_tags = c_null_ptr
    type(c_ptr) :: flow_masks = c_null_ptr, flow_mask_row = c_null_ptr
    integer(c_size_t) :: flow_mask_count = 0
    type(c_ptr) :: flow_amplitudes = c_null_ptr, recomputed = c_null_ptr, subprocesses = c_null_ptr
    type(c_ptr) :: colour_correlations = c_null_ptr, spin_density = c_null_ptr
    integer(c_int32_t) :: spin_legs(4) = 0, spin_leg_count = 0, spin_state_count = 0
    type(c_ptr) :: spin_tensor = c_null_ptr, spin_colour_tensor = c_null_ptr
    integer(c_int32_t) :: tensor_leg = 0, pair_legs(3) = 0
    type(c_ptr) :: pair_spins = c_null_ptr, inputs = c_null_ptr
    integer(c_int32_t) :: input_count = 0, polynomial_degree = 0
    type(c_ptr) :: polynomial = c_null_ptr, gradient = c_null_ptr, diagram_values = c_null_ptr
    type(c_ptr) :: momentum_gradient = c_null_ptr, diagram_groups = c_null_ptr
    integer(c_int32_t) :: diagram_count = 0
    type(c_ptr) :: scale = c_null_ptr
  end type

  interface
    integer(c_int) function c_model_load(name, scheme, model, error) &
      bind(c, name='amplane_model_load_in_scheme')
      import
      character(kind=c_char), intent(in) :: name(*)
      integer(c_int), value :: scheme
      type(c_ptr), intent(inout) :: model
      type(c_error), intent(inout) :: error
    end function

    integer(c_int) function c_read_card(model, path, error) bind(c, name='amplane_model_read_card')
      import
      type(c_ptr), value :: model
      character(kind=c_char), intent(in) :: path(*)
      type(c_error), intent(inout) :: error
    end function

    type(c_ptr) function c_model_warning(model, index) bind(c, name='amplane_model_warning')
      import
      type(c_ptr), value :: model
      integer(c_size_t), value :: index
    end function

    subroutine c_model_free(model) bind(c, name='amplane_model_free')
      import
      type(c_ptr), value :: model
    end subroutine

    integer(c_int) function c_create(model, text, options, process, error) &
        bind(c, name='amplane_process_create')
      import
      type(c_ptr), value :: model
      character(kind=c_char), intent(in) :: text(*)
      type(c_options), intent(in) :: options
      type(c_ptr), intent(inout) :: process
      type(c_error), intent(inout) :: error
    end function

    type(c_ptr) function c_process_warning(process, index) bind(c, name='amplane_process_warning')
      import
      type(c_ptr), value :: process
      integer(c_size_t), value :: index
    end function

    subroutine c_process_free(process) bind(c, name='amplane_process_free')
      import
      type(c_ptr), value :: process
    end subroutine

    integer(c_size_t) function c_subprocess_count(process) &
        bind(c, name='amplane_process_subprocess_count')
      import
      type(c_ptr), value :: process
    end function

    integer(c_int) function c_describe(process, index, subprocess, error) &
        bind(c, name='amplane_process_subprocess')
      import
      type(c_ptr), value :: process
      integer(c_size_t), value :: index
      type(c_subprocess), intent(inout) :: subprocess
      type(c_error), intent(inout) :: error
    end function

    integer(c_int) function c_evaluate(process, batch, error) bind(c, name='amplane_evaluate')
      import
      type(c_ptr), value :: process
      type(c_batch), intent(in) :: batch
      type(c_error), intent(inout) :: error
    end function

    integer(c_int) function c_find_input(process, name, input, error) &
        bind(c, name='amplane_process_find_input')
      import
      type(c_ptr), value :: process
      character(kind=c_char), intent(in) :: name(*)
      integer(c_int32_t), intent(inout) :: input
      type(c_error), intent(inout) :: error
    end function

    integer(c_int) function c_polynomial_degree(process, inputs, count, degree, error) &
        bind(c, name='amplane_process_polynomial_degree')
      import
      type(c_ptr), value :: process, inputs
      integer(c_int32_t), value :: count
      integer(c_int32_t), intent(inout) :: degree
      type(c_error), intent(inout) :: error
    end function

    integer(c_size_t) function c_polynomial_size(count, degree) &
        bind(c, name='amplane_polynomial_size')
      import
      integer(c_int32_t), value :: count, degree
    end function

    integer(c_int) function c_diagrams(process, subprocess, count, propagators, capacity, error) &
        bind(c, name='amplane_process_diagrams')
      import
      type(c_ptr), value :: process, propagators
      integer(c_size_t), value :: subprocess, capacity
      integer(c_size_t), intent(inout) :: count
      type(c_error), intent(inout) :: error
    end function

    integer(c_size_t) function c_strlen(text) bind(c, name='strlen')
      import
      type(c_ptr), value :: text
    end function
  end interface

contains

  function from_c(pointer) result(text)
    type(c_ptr), intent(in) :: pointer
    character(:), allocatable :: text
    character(kind=c_char), pointer :: letters(:)
    call c_f_pointer(pointer, letters, [c_strlen(pointer)])
    allocate (character(size(letters)) :: text)
    text = transfer(letters, text)
  end function
end module

module amplane
  use, intrinsic :: iso_fortran_env, only: error_unit, int32, real32, real64
  use amplane_c
  implicit none
  private

  ! The values of `stat`, as in <amplane/status.h>.
  integer, parameter, public :: amplane_ok = 0, amplane_error_argument = 1, &
    amplane_error_input = 2, amplane_error_unsupported = 3, amplane_error_limit = 4, &
    amplane_error_memory = 5, amplane_error_device = 6, amplane_error_event = 7

  integer, parameter, public :: amplane_all_cores = -1  ! for `threads`
  integer, parameter, public :: amplane_helicity_sum = 9  ! in `helicities`: sum over this leg

  type, public :: amplane_subprocess
    character(:), allocatable :: name
    integer :: legs = 0, initial_legs = 0
    integer(int32), allocatable :: pdg(:)  ! (legs)
    real(real64), allocatable :: masses(:)  ! (legs)
    integer(int32), allocatable :: helicities(:, :)  ! (legs, rows)
    logical, allocatable :: contributes(:)  ! (rows)
    integer(int32), allocatable :: colour_tags(:, :, :)  ! (2, legs, flows)
    logical :: has_mirror = .false., is_interference = .false.
  end type

  ! Assignment shares the plan, so free only one of the copies. Any number of threads may evaluate
  ! one process at once.
  type, public :: amplane_process
    type(c_ptr), private :: handle = c_null_ptr
    type(amplane_subprocess), allocatable :: subprocesses(:)
    character(:), allocatable :: warnings  ! each ends with a new line
  contains
    procedure :: create, free
    procedure :: polynomial, gradient, momentum_gradient, diagram_values
    procedure, private :: evaluate_real32, evaluate_real64
    generic :: evaluate => evaluate_real32, evaluate_real64
    procedure :: correlate
  end type

  ! The first error of a call.
  type :: outcome
    integer :: status = amplane_ok
    character(:), allocatable :: message
  end type

contains

  ! --- Errors ---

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

  ! --- Processes ---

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

  ! --- Events ---

  subroutine check_shape(result, name, given, wanted)
    type(outcome), intent(inout) :: result
    character(*), intent(in) :: name
    integer, intent(in) :: given(:), wanted(:)
    character(40) :: shapes(2)
    if (all(given == wanted)) return
    write (shapes(1), '(*(i0, :, ", "))') given
    write (shapes(2), '(*(i0, :, ", "))') wanted
    call refuse(result, name//' has the shape ('//trim(shapes(1))//'), not ('//trim(shapes(2))//')')
  end subroutine

  ! Whether an array has the shape that it should, and something in it.
  logical function fits(result, name, given, wanted)
    type(outcome), intent(inout) :: result
    character(*), intent(in) :: name
    integer, intent(in) :: given(:), wanted(:)
    call check_shape(result, name, given, wanted)
    fits = all(given == wanted .and. given > 0)
  end function

  ! What both kinds share. `batch` comes with the momenta, whose shape is `page`.
  subroutine run(self, batch, page, result, values, alpha_s, helicities, helicity_values, &
                 helicity_random, drawn_helicity, flow_random, drawn_flow, colour_tags, &
                 flow_amplitudes, event_status, subprocess, pdg)
    class(amplane_process), intent(in) :: self
    type(c_batch), intent(inout) :: batch
    integer, intent(in) :: page(3)
    type(outcome), intent(inout) :: result
    real(real64), intent(out), optional, contiguous, target :: values(:)
    real(real64), intent(in), optional, contiguous, target :: alpha_s(:), helicity_random(:), &
                                                              flow_random(:)
    real(real64), intent(out), optional, contiguous, target :: helicity_values(:, :)
    complex(real64), intent(out), optional, contiguous, target :: flow_amplitudes(:, :, :)
    integer(int32), intent(in), optional, contiguous, target :: helicities(:, :), pdg(:, :)
    integer(int32), intent(out), optional, contiguous, target :: drawn_helicity(:), drawn_flow(:)
    integer(int32), intent(out), optional, contiguous, target :: colour_tags(:, :, :)
    integer(int32), intent(out), optional, contiguous, target :: event_status(:)
    integer, intent(in), optional :: subprocess
    integer(c_int8_t), allocatable, target :: states(:, :)
    type(c_error) :: error
    integer :: chosen, n, legs, rows, flows

    if (.not. c_associated(self%handle)) then
      call refuse(result, 'the process has not been created')
      return
    end if
    chosen = 1
    if (present(subprocess)) chosen = subprocess
    if (chosen < 1 .or. chosen > size(self%subprocesses)) then
      call refuse(result, 'subprocess is not the number of one')
      return
    end if
    n = page(3)
    legs = merge(page(2), self%subprocesses(chosen)%legs, present(pdg))
    rows = size(self%subprocesses(chosen)%helicities, 2)
    flows = size(self%subprocesses(chosen)%colour_tags, 3)

    call check_shape(result, 'p', page, [4, legs, n])
    if (present(values)) then
      if (fits(result, 'values', shape(values), [n])) batch%values = c_loc(values)
    end if
    if (present(pdg)) then
      if (fits(result, 'pdg', shape(pdg), [legs, n])) batch%pdg = c_loc(pdg)
    end if
    if (present(alpha_s)) then
      if (fits(result, 'alpha_s', shape(alpha_s), [n])) batch%alpha_s = c_loc(alpha_s)
    end if
    if (present(helicities)) then
      states = int(max(-127, min(127, helicities)), c_int8_t)
      if (fits(result, 'helicities', shape(states), [legs, n])) batch%helicities = c_loc(states)
    end if
    if (present(helicity_values)) then
      if (fits(result, 'helicity_values', shape(helicity_values), [rows, n])) &
        batch%helicity_values = c_loc(helicity_values)
    end if
    if (present(helicity_random)) then
      if (fits(result, 'helicity_random', shape(helicity_random), [n])) &
        batch%helicity_random = c_loc(helicity_random)
    end if
    if (present(drawn_helicity)) then
      if (fits(result, 'drawn_helicity', shape(drawn_helicity), [n])) &
        batch%drawn_helicity = c_loc(drawn_helicity)
    end if
    if (present(flow_random)) then
      if (fits(result, 'flow_random', shape(flow_random), [n])) &
        batch%flow_random = c_loc(flow_random)
    end if
    if (present(drawn_flow)) then
      if (fits(result, 'drawn_flow', shape(drawn_flow), [n])) batch%drawn_flow = c_loc(drawn_flow)
    end if
    if (present(colour_tags)) then
      if (fits(result, 'colour_tags', shape(colour_tags), [2, legs, n])) &
        batch%colour_tags = c_loc(colour_tags)
    end if
    if (present(flow_amplitudes)) then
      if (fits(result, 'flow_amplitudes', shape(flow_amplitudes), [flows, rows, n])) &
        batch%flow_amplitudes = c_loc(flow_amplitudes)
    end if
    if (present(event_status)) then
      if (fits(result, 'event_status', shape(event_status), [n])) &
        batch%event_status = c_loc(event_status)
    end if
    if (result%status /= amplane_ok) return

    batch%size = c_sizeof(batch)
    batch%count = n
    batch%legs = legs
    batch%subprocess = chosen - 1
    call note(result, c_evaluate(self%handle, batch, error), error)
    if (.not. has_values(result)) return
    if (present(drawn_helicity)) drawn_helicity = drawn_helicity + 1
    if (present(drawn_flow)) drawn_flow = drawn_flow + 1
  end subroutine

  logical function has_values(result)
    type(outcome), intent(in) :: result
    has_values = result%status == amplane_ok .or. result%status == amplane_error_event
  end function

  ! values(i) becomes |M|^2 for the momenta p(0:3, legs, i).
  subroutine evaluate_real64(self, p, values, alpha_s, helicities, helicity_values, &
                             helicity_random, drawn_helicity, flow_random, drawn_flow, &
                             colour_tags, flow_amplitudes, event_status, subprocess, pdg, stat, &
                             errmsg, scale)
    class(amplane_process), intent(in) :: self
    real(real64), intent(in), contiguous, target :: p(:, :, :)
    real(real64), intent(out), contiguous :: values(:)
    real(real64), intent(in), optional, contiguous, target :: scale(:)
    real(real64), intent(in), optional, contiguous :: alpha_s(:), helicity_random(:), flow_random(:)
    real(real64), intent(out), optional, contiguous :: helicity_values(:, :)
    complex(real64), intent(out), optional, contiguous :: flow_amplitudes(:, :, :)
    integer(int32), intent(in), optional, contiguous :: helicities(:, :), pdg(:, :)
    integer(int32), intent(out), optional, contiguous :: drawn_helicity(:), drawn_flow(:), &
                                                         colour_tags(:, :, :), event_status(:)
    integer, intent(in), optional :: subprocess
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_batch) :: batch
    type(outcome) :: result

    if (size(p) > 0) batch%momenta = c_loc(p)
    if (present(scale)) then
      if (fits(result, 'scale', shape(scale), [size(p, 3)])) batch%scale = c_loc(scale)
    end if
    call run(self, batch, shape(p), result, values, alpha_s, helicities, helicity_values, &
             helicity_random, drawn_helicity, flow_random, drawn_flow, colour_tags, &
             flow_amplitudes, event_status, subprocess, pdg)
    call deliver(result, stat, errmsg)
  end subroutine

  ! As evaluate, with the results of docs/correlations.md. The library stores a matrix by rows.
  subroutine correlate(self, p, values, colour_correlations, spin_legs, spin_density, pair_legs, &
                       pair_spins, tensor_leg, spin_tensor, spin_colour_tensor, alpha_s, &
                       event_status, subprocess, pdg, stat, errmsg)
    class(amplane_process), intent(in) :: self
    real(real64), intent(in), contiguous, target :: p(:, :, :)
    real(real64), intent(out), contiguous :: values(:)
    real(real64), intent(out), optional, contiguous, target :: colour_correlations(:, :, :), &
      pair_spins(:, :, :), spin_tensor(:, :, :), spin_colour_tensor(:, :, :, :)
    complex(real64), intent(out), optional, contiguous, target :: spin_density(:, :, :)
    integer, intent(in), optional :: spin_legs(:), pair_legs(:), tensor_leg, subprocess
    real(real64), intent(in), optional, contiguous :: alpha_s(:)
    integer(int32), intent(out), optional, contiguous :: event_status(:)
    integer(int32), intent(in), optional, contiguous :: pdg(:, :)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_batch) :: batch
    type(outcome) :: result
    integer :: i, n, legs, states

    legs = size(p, 2)
    n = size(p, 3)
    if (size(p) > 0) batch%momenta = c_loc(p)
    if (present(spin_legs) .neqv. present(spin_density)) &
      call refuse(result, 'spin_legs and spin_density go together')
    if (present(pair_legs) .neqv. present(pair_spins)) &
      call refuse(result, 'pair_legs and pair_spins go together')
    if (present(tensor_leg) .neqv. (present(spin_tensor) .or. present(spin_colour_tensor))) &
      call refuse(result, 'tensor_leg and a tensor go together')
    if (present(spin_legs)) then
      batch%spin_leg_count = size(spin_legs)
      if (size(spin_legs) <= 4) batch%spin_legs(:size(spin_legs)) = spin_legs - 1
    end if
    if (present(pair_legs)) then
      if (size(pair_legs) == 2 .or. size(pair_legs) == 3) then
        batch%pair_legs(:size(pair_legs)) = pair_legs - 1
      else
        call refuse(result, 'pair_legs must be two legs, and perhaps the beam as a third')
      end if
    end if
    if (present(tensor_leg)) batch%tensor_leg = tensor_leg - 1

    if (present(colour_correlations)) then
      if (fits(result, 'colour_correlations', shape(colour_correlations), [legs, legs, n])) &
        batch%colour_correlations = c_loc(colour_correlations)
    end if
    if (present(spin_density)) then
      states = max(1, size(spin_density, 1))
      batch%spin_state_count = states
      if (fits(result, 'spin_density', shape(spin_density), [states, states, n])) &
        batch%spin_density = c_loc(spin_density)
    end if
    if (present(pair_spins)) then
      if (fits(result, 'pair_spins', shape(pair_spins), [4, 4, n])) &
        batch%pair_spins = c_loc(pair_spins)
    end if
    if (present(spin_tensor)) then
      if (fits(result, 'spin_tensor', shape(spin_tensor), [4, 4, n])) &
        batch%spin_tensor = c_loc(spin_tensor)
    end if
    if (present(spin_colour_tensor)) then
      if (fits(result, 'spin_colour_tensor', shape(spin_colour_tensor), [4, 4, legs, n])) &
        batch%spin_colour_tensor = c_loc(spin_colour_tensor)
    end if
    call run(self, batch, shape(p), result, values, alpha_s, event_status=event_status, &
             subprocess=subprocess, pdg=pdg)
    do i = 1, merge(n, 0, has_values(result))
      if (present(spin_density)) spin_density(:, :, i) = conjg(spin_density(:, :, i))
      if (present(pair_spins)) pair_spins(:, :, i) = transpose(pair_spins(:, :, i))
    end do
    call deliver(result, stat, errmsg)
  end subroutine

  ! The library reads these momenta as they are. Other reals pass through real64 copies, of which
  ! one that is not allocated counts as absent.
  subroutine evaluate_real32(self, p, values, alpha_s, helicities, helicity_values, &
                             helicity_random, drawn_helicity, flow_random, drawn_flow, &
                             colour_tags, flow_amplitudes, event_status, subprocess, pdg, stat, &
                             errmsg)
    class(amplane_process), intent(in) :: self
    real(real32), intent(in), contiguous, target :: p(:, :, :)
    real(real32), intent(out) :: values(:)
    real(real32), intent(in), optional :: alpha_s(:), helicity_random(:), flow_random(:)
    real(real32), intent(out), optional :: helicity_values(:, :)
    complex(real32), intent(out), optional :: flow_amplitudes(:, :, :)
    integer(int32), intent(in), optional, contiguous :: helicities(:, :), pdg(:, :)
    integer(int32), intent(out), optional, contiguous :: drawn_helicity(:), drawn_flow(:), &
                                                         colour_tags(:, :, :), event_status(:)
    integer, intent(in), optional :: subprocess
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(real64), allocatable :: sums(:), couplings(:), for_helicity(:), for_flow(:), parts(:, :)
    complex(real64), allocatable :: amplitudes(:, :, :)
    type(c_batch) :: batch
    type(outcome) :: result

    if (size(p) > 0) batch%momenta = c_loc(p)
    batch%momenta_precision = 1
    allocate (sums(size(values)))
    if (present(alpha_s)) couplings = real(alpha_s, real64)
    if (present(helicity_random)) for_helicity = real(helicity_random, real64)
    if (present(flow_random)) for_flow = real(flow_random, real64)
    if (present(helicity_values)) &
      allocate (parts(size(helicity_values, 1), size(helicity_values, 2)))
    if (present(flow_amplitudes)) allocate (amplitudes(size(flow_amplitudes, 1), &
                                                       size(flow_amplitudes, 2), &
                                                       size(flow_amplitudes, 3)))
    call run(self, batch, shape(p), result, sums, couplings, helicities, parts, for_helicity, &
             drawn_helicity, for_flow, drawn_flow, colour_tags, amplitudes, event_status, &
             subprocess, pdg)
    if (has_values(result)) then
      values = real(sums, real32)
      if (present(helicity_values)) helicity_values = real(parts, real32)
      if (present(flow_amplitudes)) flow_amplitudes = cmplx(amplitudes, kind=real32)
    end if
    call deliver(result, stat, errmsg)
  end subroutine

  ! --- Polynomials, derivatives and single diagrams: see docs/terms.md ---

  subroutine find_inputs(self, names, inputs, batch, result)
    class(amplane_process), intent(in) :: self
    character(*), intent(in) :: names(:)
    integer(c_int32_t), intent(inout), target :: inputs(size(names))
    type(c_batch), intent(inout) :: batch
    type(outcome), intent(inout) :: result
    type(c_error) :: error
    integer :: i
    if (size(names) == 0) call refuse(result, 'no parameters are named')
    do i = 1, size(names)
      if (result%status /= amplane_ok) return
      call note(result, c_find_input(self%handle, trim(adjustl(names(i)))//c_null_char, inputs(i), &
                                     error), error)
      batch%inputs = c_loc(inputs)
      batch%input_count = i
    end do
  end subroutine

  ! Allocates `terms` and, unless that leaves it empty, returns its address.
  type(c_ptr) function made(terms, count, p) result(address)
    real(real64), allocatable, intent(out), target :: terms(:, :)
    integer(c_size_t), intent(in) :: count
    real(real64), intent(in) :: p(:, :, :)
    allocate (terms(count, size(p, 3)))
    address = c_null_ptr
    if (size(terms) > 0) address = c_loc(terms)
  end function

  subroutine run_terms(self, batch, p, result, alpha_s, subprocess, pdg)
    class(amplane_process), intent(in) :: self
    type(c_batch), intent(inout) :: batch
    real(real64), intent(in), contiguous, target :: p(:, :, :)
    type(outcome), intent(inout) :: result
    real(real64), intent(in), optional, contiguous :: alpha_s(:)
    integer, intent(in), optional :: subprocess
    integer(int32), intent(in), optional, contiguous :: pdg(:, :)
    if (size(p) > 0) batch%momenta = c_loc(p)
    if (result%status == amplane_ok) &
      call run(self, batch, shape(p), result, alpha_s=alpha_s, subprocess=subprocess, pdg=pdg)
  end subroutine

  ! coefficients(:, i) becomes the polynomial in the named inputs, for the momenta p(0:3, legs, i).
  subroutine polynomial(self, p, names, coefficients, alpha_s, subprocess, pdg, stat, errmsg)
    class(amplane_process), intent(in) :: self
    real(real64), intent(in), contiguous :: p(:, :, :)
    character(*), intent(in) :: names(:)
    real(real64), allocatable, intent(out), target :: coefficients(:, :)
    real(real64), intent(in), optional, contiguous :: alpha_s(:)
    integer, intent(in), optional :: subprocess
    integer(int32), intent(in), optional, contiguous :: pdg(:, :)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t), target :: inputs(size(names))
    type(c_batch) :: batch
    type(c_error) :: error
    type(outcome) :: result
    call find_inputs(self, names, inputs, batch, result)
    if (result%status == amplane_ok) call note(result, c_polynomial_degree( &
      self%handle, batch%inputs, batch%input_count, batch%polynomial_degree, error), error)
    batch%polynomial = made(coefficients, &
                            c_polynomial_size(batch%input_count, batch%polynomial_degree), p)
    call run_terms(self, batch, p, result, alpha_s, subprocess, pdg)
    call deliver(result, stat, errmsg)
  end subroutine

  ! derivatives(k, i) becomes that of |M|^2 by input names(k).
  subroutine gradient(self, p, names, derivatives, alpha_s, subprocess, pdg, stat, errmsg)
    class(amplane_process), intent(in) :: self
    real(real64), intent(in), contiguous :: p(:, :, :)
    character(*), intent(in) :: names(:)
    real(real64), allocatable, intent(out), target :: derivatives(:, :)
    real(real64), intent(in), optional, contiguous :: alpha_s(:)
    integer, intent(in), optional :: subprocess
    integer(int32), intent(in), optional, contiguous :: pdg(:, :)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t), target :: inputs(size(names))
    type(c_batch) :: batch
    type(outcome) :: result
    call find_inputs(self, names, inputs, batch, result)
    batch%gradient = made(derivatives, size(names, kind=c_size_t), p)
    call run_terms(self, batch, p, result, alpha_s, subprocess, pdg)
    call deliver(result, stat, errmsg)
  end subroutine

  ! derivatives(1:3, leg, i) become those of |M|^2 by px, py and pz on shell, and (0, leg, i) is 0.
  subroutine momentum_gradient(self, p, derivatives, alpha_s, subprocess, pdg, stat, errmsg)
    class(amplane_process), intent(in) :: self
    real(real64), intent(in), contiguous :: p(:, :, :)
    real(real64), allocatable, intent(out), target :: derivatives(:, :, :)
    real(real64), intent(in), optional, contiguous :: alpha_s(:)
    integer, intent(in), optional :: subprocess
    integer(int32), intent(in), optional, contiguous :: pdg(:, :)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_batch) :: batch
    type(outcome) :: result
    allocate (derivatives(0:3, size(p, 2), size(p, 3)))
    if (size(derivatives) > 0) batch%momentum_gradient = c_loc(derivatives)
    call run_terms(self, batch, p, result, alpha_s, subprocess, pdg)
    call deliver(result, stat, errmsg)
  end subroutine

  ! squares(k, i) becomes that of diagram k alone.
  subroutine diagram_values(self, p, squares, alpha_s, subprocess, stat, errmsg, groups)
    class(amplane_process), intent(in) :: self
    real(real64), intent(in), contiguous :: p(:, :, :)
    real(real64), allocatable, intent(out), target :: squares(:, :)
    real(real64), intent(in), optional, contiguous :: alpha_s(:)
    integer, intent(in), optional :: subprocess
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer, intent(in), optional :: groups(:)  ! each diagram's row of squares, or 0
    integer(c_int32_t), allocatable, target :: columns(:)
    integer(c_size_t) :: chosen, count
    type(c_batch) :: batch
    type(c_error) :: error
    type(outcome) :: result
    chosen = 0
    count = 0
    if (present(subprocess)) chosen = subprocess - 1
    call note(result, c_diagrams(self%handle, chosen, count, c_null_ptr, 0_c_size_t, error), error)
    if (present(groups)) then
      columns = [groups - 1, -1]  ! never empty, so that it has an address
      batch%diagram_groups = c_loc(columns)
      batch%diagram_count = size(groups)
      count = maxval(columns) + 1
    end if
    batch%diagram_values = made(squares, count, p)
    call run_terms(self, batch, p, result, alpha_s, subprocess)
    call deliver(result, stat, errmsg)
  end subroutine
end module
