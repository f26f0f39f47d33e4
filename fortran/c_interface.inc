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
    integer(c_int64_t) :: planning_threads = 0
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
