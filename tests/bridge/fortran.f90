! The module and MadEvent's interface, called from Fortran with floating-point traps on.
!
! Usage: test_fortran REFERENCE_FOLDER BACKEND, with sm.dat as the card that the bridge finds.
program test_fortran
  use, intrinsic :: iso_c_binding, only: c_char, c_int, c_null_char
  use, intrinsic :: iso_fortran_env, only: error_unit, int64, real32, real64
  use, intrinsic :: ieee_arithmetic, only: ieee_is_nan
  use amplane
  implicit none

  interface
    integer(c_int) function setenv(name, value, overwrite) bind(c)
      import
      character(kind=c_char), intent(in) :: name(*), value(*)
      integer(c_int), value :: overwrite
    end function
  end interface

  integer, parameter :: points = 8, pages(3) = [1, 13, 16384]
  real(real64), parameter :: pi = acos(-1.0_real64), card_alpha_s = 0.118_real64
  character(4096) :: folder, card
  character(16) :: backend

  call get_command_argument(1, folder)
  call get_command_argument(2, backend)
  card = trim(folder)//'/cards/sm.dat'
  call skip_unless_usable()
  call complex_masses()

  call check_process('gg_ttx', 'g g > t t~', 2)
  call check_process('gg_ttxgg', 'g g > t t~ g g', 4)
  call check_process('udx_epvegg', 'u d~ > e+ ve g g', 2)
  call check_process('t_bepve', 't > b e+ ve', 0)
  call check_correlations()
  call check_helicities()
  call check_sets()
  call check_errors()
  call check_terms()

contains

  subroutine expect(condition, what)
    logical, intent(in) :: condition
    character(*), intent(in) :: what
    if (condition) return
    write (error_unit, '(2a)') 'failed: ', what
    error stop 1
  end subroutine

  logical function agree(values, expected, tolerance)
    real(real64), intent(in) :: values(:), expected(:), tolerance
    agree = all(abs(values - expected) <= tolerance*abs(expected))
  end function

  subroutine skip_unless_usable()
    type(amplane_process) :: process
    integer :: stat
    call process%create('t > b w+', backend=backend, stat=stat)
    if (backend /= 'auto' .and. stat == amplane_error_unsupported) stop 77
    call process%free()
  end subroutine

  subroutine complex_masses()
    type(amplane_process) :: process
    real(real64), allocatable :: p(:, :, :), expected(:)
    real(real64) :: values(4)
    call read_page('../complex-mass/cms__epem_mupmum', 4, 4, p, expected)
    call process%create('e+ e- > mu+ mu-', backend=backend, widths='complex-mass')
    call process%evaluate(p, values, scale=[real(real64) :: 1, 2, 3, 4])
    call expect(agree(values, expected, 1e-10_real64), 'complex masses')
    call process%free()
  end subroutine

  ! Opens a reference file, past its header.
  integer function opened(name) result(unit)
    character(*), intent(in) :: name
    character :: first
    open (newunit=unit, file=trim(folder)//'/'//name, status='old', action='read')
    do
      read (unit, '(a)') first
      if (first /= '#') exit
    end do
    backspace (unit)
  end function

  ! A page that cycles through the reference points.
  subroutine read_page(name, legs, n, p, expected)
    character(*), intent(in) :: name
    integer, intent(in) :: legs, n
    real(real64), allocatable, intent(out) :: p(:, :, :), expected(:)
    real(real64) :: momenta(0:3, legs, points), values(points)
    integer :: unit, i
    unit = opened('sm/'//name//'.ref')
    read (unit, *) (momenta(:, :, i), values(i), i=1, points)
    close (unit)
    allocate (p(0:3, legs, n), expected(n))
    do i = 1, n
      p(:, :, i) = momenta(:, :, mod(i, points) + 1)
      expected(i) = values(mod(i, points) + 1)
    end do
  end subroutine

  ! |M|^2 goes as alpha_s to the given power.
  subroutine check_process(name, text, power)
    character(*), intent(in) :: name, text
    integer, intent(in) :: power
    type(amplane_process) :: process
    real(real64), allocatable :: p(:, :, :), expected(:), alpha_s(:)
    integer :: page, i
    call process%create(text, card, backend=backend)
    do page = 1, size(pages)
      call read_page(name, process%subprocesses(1)%legs, pages(page), p, expected)
      alpha_s = [(0.08_real64 + 0.1_real64*i/pages(page), i=1, pages(page))]
      expected = expected*(alpha_s/card_alpha_s)**power
      call check_module(process, p, alpha_s, expected)
      call check_bridge(process, text, p, alpha_s, expected)
    end do
    call process%free()
  end subroutine

  subroutine check_module(process, p, alpha_s, expected)
    type(amplane_process), intent(in) :: process
    real(real64), intent(in) :: p(:, :, :), alpha_s(:), expected(:)
    real(real64) :: values(size(expected))
    real(real32) :: singles(size(expected))
    integer :: n
    n = size(expected)
    call process%evaluate(p, values, alpha_s)
    call expect(agree(values, expected, 1e-10_real64), 'real64: '//process%subprocesses(1)%name)

    ! Rounding the momenta moves the value, most of all near a resonance.
    call process%evaluate(real(p, real32), singles, real(alpha_s, real32))
    call expect(agree(real(singles, real64), expected, 1e-4_real64), 'real32')

    values = -1
    call process%evaluate(p(:, :, n:1:-2), values(n:1:-2), alpha_s(n:1:-2))
    call expect(agree(values(n:1:-2), expected(n:1:-2), 1e-10_real64), 'sections')
    call expect(all(values(n - 1:1:-2) < 0), 'what lies between sections')
  end subroutine

  subroutine check_bridge(process, text, p, alpha_s, expected)
    type(amplane_process), intent(in) :: process
    character(*), intent(in) :: text
    real(real64), intent(in), contiguous :: p(:, :, :)
    real(real64), intent(in) :: alpha_s(:), expected(:)
    real(real64), dimension(size(expected)) :: g_s, for_helicity, for_flow, values
    integer, dimension(size(expected)) :: graph, helicity, flow, drawn_helicity
    integer(int64) :: bridge
    integer :: good, total
    external :: fbridgecreate, fbridgesequence_nomultichannel, fbridgegetngoodhel, fbridgedelete

    call expect(setenv('AMPLANE_PROCESS'//c_null_char, text//c_null_char, 1) == 0, 'setenv')
    call expect(setenv('AMPLANE_BACKEND'//c_null_char, trim(backend)//c_null_char, 1) == 0, &
                'setenv')
    g_s = sqrt(4*pi*alpha_s)
    graph = 0
    call random_number(for_helicity)
    call random_number(for_flow)

    call fbridgecreate(bridge, size(values), size(p, 2), 4)
    call fbridgesequence_nomultichannel(bridge, p, g_s, for_helicity, for_flow, graph, values, &
                                        helicity, flow, .true.)
    call fbridgegetngoodhel(bridge, good, total)
    call fbridgesequence_nomultichannel(bridge, p, g_s, for_helicity, for_flow, graph, values, &
                                        helicity, flow, .false.)
    call fbridgedelete(bridge)
    call expect(agree(values, expected, 1e-10_real64), 'bridge: '//text)

    call process%evaluate(p, values, helicity_random=for_helicity, drawn_helicity=drawn_helicity)
    associate (subprocess => process%subprocesses(1))
      call expect(total == size(subprocess%contributes), 'the number of helicities')
      call expect(good == count(subprocess%contributes), 'the number of good helicities')
      call expect(all(helicity == drawn_helicity), 'the same helicity as the module')
      call expect(all(subprocess%contributes(helicity)), 'a helicity that contributes')
      call expect(all(flow >= 1 .and. flow <= size(subprocess%colour_tags, 3)), 'a flow')
    end associate
  end subroutine

  subroutine check_correlations()
    integer, parameter :: n = 13
    type(amplane_process) :: process
    real(real64), allocatable :: p(:, :, :), expected(:)
    real(real64) :: values(n), colour(6, 6, n), tensor(0:3, 0:3, n), tensors(0:3, 0:3, 6, n)
    real(real64) :: pair(0:3, 0:3, n), decay(0:3, 3, 1), mass
    complex(real64) :: rho(3, 3, 1)
    integer :: stat

    call read_page('udx_epvegg', 6, n, p, expected)
    call process%create('u d~ > e+ ve g g', card, backend=backend)
    call process%correlate(p, values, colour, pair_legs=[3, 4], pair_spins=pair, tensor_leg=5, &
                           spin_tensor=tensor, spin_colour_tensor=tensors)
    call expect(agree(values, expected, 1e-10_real64), 'values beside correlations')
    call expect(agree(colour(5, 5, :), 3*values, 1e-10_real64), 'a Casimir')
    call expect(agree(tensor(1, 1, :) + tensor(2, 2, :) + tensor(3, 3, :), values, 1e-10_real64), &
                'the trace of a tensor')
    call expect(agree(tensors(1, 1, 5, :), 3*tensor(1, 1, :), 1e-10_real64), 'a colour tensor')
    call expect(agree(pair(3, 0, :), values, 1e-9_real64), 'a right-handed positron')
    call process%correlate(p, values, tensor_leg=1, spin_tensor=tensor, stat=stat)
    call expect(stat == amplane_error_argument, 'a quark has no tensor')

    ! The positron flies along y, so M(+), M(0), M(-) go as i, sqrt(2), -i.
    call process%create('w+ > e+ ve', card, backend=backend)
    mass = process%subprocesses(1)%masses(1)
    decay(:, :, 1) = reshape([2, 0, 0, 0, 1, 0, 1, 0, 1, 0, -1, 0], [4, 3])*mass/2
    call process%correlate(decay, values(:1), spin_legs=[1], spin_density=rho)
    call expect(agree(aimag(rho(1, 2, :)), values(:1)/sqrt(8.0_real64), 1e-10_real64), 'rho(+, 0)')
    call process%free()
  end subroutine

  subroutine check_helicities()
    integer, parameter :: legs = 5, rows = 32, flows = 6
    type(amplane_process) :: process
    real(real64) :: p(0:3, legs, rows), total, expected(rows), values(rows), random(rows)
    real(real64) :: parts(rows, rows), weights(flows)
    complex(real32) :: amplitudes(flows, rows, 1)
    real(real32) :: single(1)
    integer :: states(legs, rows), drawn(rows), tags(2, legs, rows), unit, i
    character(8) :: word

    unit = opened('helicity/ug_ugg.txt')
    read (unit, *) word, p(:, :, 1), total
    read (unit, *) (word, states(:, i), expected(i), i=1, rows)
    close (unit)
    p = spread(p(:, :, 1), 3, rows)
    expected = expected/4

    call process%create('u g > u g g', card, backend=backend)
    call expect(all(process%subprocesses(1)%helicities == states), "MadGraph's helicity table")
    call process%evaluate(p, values, helicities=states)
    call expect(all(abs(values - expected) < 1e-10_real64*total), 'given helicities')
    call process%evaluate(p, values, helicity_values=parts)
    call expect(all(abs(parts(:, rows) - expected) < 1e-10_real64*total), 'all helicities')

    ! The middle of each flow's share draws that flow.
    call process%evaluate(real(p(:, :, :1), real32), single, flow_amplitudes=amplitudes)
    weights = sum(abs(amplitudes(:, :, 1))**2, 2)
    random = 0
    random(:flows) = [((sum(weights(:i)) - weights(i)/2)/sum(weights), i=1, flows)]
    call process%evaluate(p, values, flow_random=random, drawn_flow=drawn, colour_tags=tags)
    call expect(all(drawn(:flows) == [(i, i=1, flows)]), 'drawn flows')
    call expect(all(tags == process%subprocesses(1)%colour_tags(:, :, drawn)), 'colour tags')
    call process%free()
  end subroutine

  subroutine check_sets()
    type(amplane_process) :: process
    real(real64), allocatable :: p(:, :, :), expected(:), quarks(:, :, :), for_quarks(:)
    real(real64) :: values(2)
    call read_page('gg_ttx', 4, 2, p, expected)
    call read_page('uux_ttx', 4, 2, quarks, for_quarks)
    call process%create('g g > t t~; u u~ > t t~', card, backend=backend, threads=2)
    call expect(all(process%subprocesses(2)%pdg == [2, -2, 6, -6]), 'PDG codes')
    call expect(agree(process%subprocesses(2)%masses, 173.0_real64*[0, 0, 1, 1], 0.0_real64), &
                'masses')
    call process%evaluate(quarks, values, subprocess=2)
    call expect(agree(values, for_quarks, 1e-10_real64), 'a chosen subprocess')

    p(:, :, 2) = quarks(:, [1, 2, 4, 3], 2)
    call process%evaluate(p, values, pdg=reshape([21, 21, 6, -6, 2, -2, -6, 6], [4, 2]))
    call expect(agree(values, [expected(1), for_quarks(2)], 1e-10_real64), 'a mixed page')

    call process%create('p p > t t~; e+ e- > u u~ d d~ QCD^2==2', backend=backend)
    associate (parts => process%subprocesses)
      call expect(all(parts(1:2)%has_mirror .eqv. [.false., .true.]), 'mirrors')
      call expect(all(parts%is_interference .eqv. parts%legs == 6), 'interference')
    end associate
    call process%free()
  end subroutine

  subroutine check_errors()
    type(amplane_process) :: process
    real(real64), allocatable :: p(:, :, :), expected(:)
    real(real64) :: values(3)
    character(200) :: message
    integer :: stat, statuses(3)
    call read_page('gg_ttx', 4, 3, p, expected)

    call process%create('g g > t nothing', stat=stat, errmsg=message)
    call expect(stat == amplane_error_input .and. index(message, 'nothing') > 0, message)
    call process%create('g g > t t~', 'no_card.dat', stat=stat, errmsg=message)
    call expect(stat == amplane_error_input .and. index(message, 'no_card.dat') > 0, message)
    call process%create('g g > t t~', backend='gpu', stat=stat, errmsg=message)
    call expect(stat == amplane_error_argument .and. index(message, 'cuda') > 0, message)
    call process%evaluate(p, values, stat=stat, errmsg=message)
    call expect(stat == amplane_error_argument .and. index(message, 'created') > 0, message)

    call process%create('g g > t t~', trim(folder)//'/cards/sm_ignored.dat', backend=backend, &
                        precision='Double', stat=stat)
    call expect(stat == amplane_ok .and. len(process%warnings) > 0, 'warnings')
    call process%evaluate(p(:, :3, :), values, stat=stat, errmsg=message)
    call expect(message == 'p has the shape (4, 3, 3), not (4, 4, 3)', message)
    call process%evaluate(p, values(:2), stat=stat, errmsg=message)
    call expect(message == 'values has the shape (2), not (3)', message)
    call process%evaluate(p, values, subprocess=2, stat=stat)
    call expect(stat == amplane_error_argument, 'a subprocess past the last')
    call process%evaluate(p(:, :, :0), values(:0), stat=stat)
    call expect(stat == amplane_ok, 'an empty page')

    p(1, 3, 2) = p(1, 3, 2) + 1
    call process%evaluate(p, values, event_status=statuses, stat=stat)
    call expect(stat == amplane_error_event .and. all((statuses /= 0) .eqv. ieee_is_nan(values)) &
                .and. statuses(2) /= 0, 'a refused event')
    call expect(agree(values(::2), expected(::2), 1e-10_real64), 'the events beside a refused one')
    call process%free()
  end subroutine

  ! |M|^2 goes as ymt^2 here.
  subroutine check_terms()
    type(amplane_process) :: process
    real(real64), allocatable :: p(:, :, :), expected(:), terms(:, :), slopes(:, :), g(:, :, :)
    character(200) :: message
    integer :: stat
    call read_page('gg_ttxh', 5, 13, p, expected)
    call process%create('g g > t t~ h', card, backend=backend)
    call process%polynomial(p, ['ymb', 'ymt'], terms)
    call process%gradient(p, ['ymt'], slopes)
    call expect(all(shape(terms) == [6, 13]) .and. all(abs(terms(:5, :)) <= 0), 'the triangle')
    call expect(agree(slopes(1, :)**2/(4*terms(6, :)), expected, 1e-10_real64), 'terms in ymt')
    call process%momentum_gradient(p, g)
    slopes = p(lbound(p, 1) + 1, :, :)*g(2, :, :) - p(lbound(p, 1) + 2, :, :)*g(1, :, :)
    call expect(maxval(abs(sum(slopes, 1))) < 1e-10_real64*maxval(abs(slopes)), 'no torque')
    call process%diagram_values(p, terms)
    call expect(all(shape(terms) == [8, 13]) .and. all(terms > 0), 'single diagrams')
    slopes = terms
    call process%diagram_values(p, terms, groups=[0, 2, 0, 0, 0, 0, 0, 1])
    call expect(all(shape(terms) == [2, 13]), 'a row for each group')
    call expect(all(abs(terms/slopes([8, 2], :) - 1) < 1e-12_real64), 'groups of diagrams')
    call process%polynomial(p, ['WT'], terms, stat=stat, errmsg=message)
    call expect(stat == amplane_error_unsupported .and. index(message, 'width') > 0, message)
    call process%free()
  end subroutine
end program
