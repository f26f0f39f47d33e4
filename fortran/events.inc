  ! Values, draws and correlations of a page of events.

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
