! Amplane for Fortran 2008: tree-level |M|^2 for pages of events. See docs/fortran.md.
!
! A procedure that can fail takes `stat` and `errmsg`, as ALLOCATE does: without `stat`, an error
! prints its cause and stops the program. All indices count from 1.

include 'c_interface.inc'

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

  include 'errors.inc'
  include 'processes.inc'
  include 'events.inc'
  include 'terms.inc'
end module
